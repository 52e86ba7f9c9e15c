package io.github.repaird.maven;

import io.github.repaird.plugin.BuildException;
import io.github.repaird.plugin.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tests an execution of Surefire runs. */
final class TestSelection {
  /** No class has this name. */
  private static final String NOTHING = "no-class";

  private final Config config;
  private final Provider provider;
  private final boolean failsafe;

  TestSelection(Config config, Provider provider, boolean failsafe) {
    this.failsafe = failsafe;
    this.config = config;
    this.provider = provider;
  }

  void describe(Json execution) {
    execution
        .put("includes", includes())
        .put("excludes", excludes())
        .put("tests", config.text("test"))
        .put("suites", suites())
        .put("groups", groups("groups", "includeTags"))
        .put("excludedGroups", groups("excludedGroups", "excludeTags"))
        .put("engines", config.list("includeJUnit5Engines"))
        .put("excludedEngines", config.list("excludeJUnit5Engines"));
  }

  /** Returns the parameters in use that choose tests in a way that the model cannot express. */
  List<String> unsupported() {
    return Stream.of("dependenciesToScan")
        .filter(name -> !config.list(name).isEmpty())
        .collect(Collectors.toList());
  }

  /** Surefire's "test" takes the place of TestNG's suite files, and they of the patterns. */
  private List<File> suites() {
    boolean used = provider.framework().equals("testng") && config.text("test") == null;
    List<String> files = used ? config.list("suiteXmlFiles") : Collections.emptyList();
    return files.stream().map(config::resolve).collect(Collectors.toList());
  }

  private List<String> includes() {
    List<String> includes = patterns("includes");
    if (includes.isEmpty() && failsafe) {
      Collections.addAll(includes, "**/IT*.java", "**/*IT.java", "**/*ITCase.java");
    }
    if (includes.isEmpty() && !provider.since("2.20")) {
      // The model's default also has **/*Tests.java.
      Collections.addAll(includes, "**/Test*.java", "**/*Test.java", "**/*TestCase.java");
    }
    return includes;
  }

  private List<String> excludes() {
    List<String> excludes = patterns("excludes");
    if (excludes.isEmpty() && !config.elements("excludes").isEmpty()) {
      // An empty <exclude/> is the usual way to let nested classes in.
      excludes.add(NOTHING);
    }
    return excludes;
  }

  private List<String> patterns(String name) {
    List<String> patterns = new ArrayList<>(config.list(name));
    File file = config.file(name + "File");
    if (file != null) {
      lines(file).stream()
          .map(String::trim)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .forEach(patterns::add);
    }
    return patterns;
  }

  /** The provider that JUnit shipped before Surefire had one reads tags from "properties". */
  private List<String> groups(String parameter, String property) {
    Map<String, String> properties = config.map("properties");
    String groups = config.text(parameter);
    if (groups == null && !provider.since("2.22.0")) {
      groups = properties.get(property);
    }
    return Config.commaSeparated(groups);
  }

  private static List<String> lines(File file) {
    try {
      return Files.readAllLines(file.toPath());
    } catch (IOException e) {
      throw new BuildException("read Surefire's list of tests", e);
    }
  }
}
