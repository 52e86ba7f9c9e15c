package io.github.repaird.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Compiles the project, and judges patches from any source: one verdict each. */
@Mojo(name = "validate", aggregator = true, threadSafe = true)
public final class ValidateMojo extends JobMojo {}
