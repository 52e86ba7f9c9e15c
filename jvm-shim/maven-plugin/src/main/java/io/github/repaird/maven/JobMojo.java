package io.github.repaird.maven;

import io.github.repaird.plugin.Client;
import io.github.repaird.plugin.ModelFile;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that hands the build's model to the command of the same name. */
abstract class JobMojo extends OptionsMojo {
  /** The repair executable to run, in place of the one in the Maven repository. */
  @Parameter(property = Binary.PROPERTY)
  private File binary;

  @Override
  final void run() throws IOException, MojoFailureException {
    Arguments.checkConfigured(execution, session.getCurrentProject());
    List<String> flags = Arguments.of(execution, options(), session.getUserProperties());
    // Maven lets the POM win over the command line; for us it is the other way round.
    String typed = session.getUserProperties().getProperty(Binary.PROPERTY);
    File named = typed == null ? binary : new File(typed).getAbsoluteFile();
    File executable = Binary.find(named, session, repositories, execution.getPlugin());

    try (ModelFile model = ModelFile.temporary()) {
      writeModel(model.path);
      new Client("maven", getLog()::info, getLog()::warn, getLog()::error)
          .startedAt(start())
          .coloured(isColoured())
          .run(executable, execution.getGoal(), model, flags, null);
    }
  }

  /** The JVM's start counts too, unless it is long past, as in mvnd or an IDE. */
  private long start() {
    long build = session.getRequest().getStartTime().getTime();
    long jvm = ManagementFactory.getRuntimeMXBean().getStartTime();
    return build - jvm < 10_000 ? jvm : build;
  }

  private boolean isColoured() {
    return System.console() != null
        && session.getRequest().isInteractiveMode()
        && !"never".equals(session.getUserProperties().getProperty("style.color"));
  }
}
