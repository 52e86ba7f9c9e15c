package io.github.repaird.gradle;

import io.github.repaird.plugin.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/** The JVM that a Test task starts. */
final class TestJvm {
  /** The JVM reads these properties as it starts. Others stay off its public command line. */
  private static final Pattern READ_AT_START =
      Pattern.compile(
          "-D(java|jdk|sun|com\\.sun|user|file|line|stdout|stderr)\\..*", Pattern.DOTALL);

  private final List<String> arguments;
  private final List<CommandLineArgumentProvider> providers;
  private final Map<String, String> environment = new TreeMap<>();
  private final File javaHome;
  private final File workDir;
  private final boolean assertions;
  private final long forkEvery;

  TestJvm(Test test) {
    providers = new ArrayList<>(test.getJvmArgumentProviders());
    arguments = withoutProviders(test);
    providers.removeIf(p -> p.getClass().getName().startsWith("org.gradle.testing.jacoco."));
    // System.getenv() would make every variable an input of the configuration cache.
    Map<String, String> inherited = new ProcessBuilder().environment();
    test.getEnvironment().forEach((name, value) -> environment.put(name, String.valueOf(value)));
    environment.entrySet().removeIf(e -> e.getValue().equals(inherited.get(e.getKey())));
    javaHome = test.getJavaLauncher().get().getMetadata().getInstallationPath().getAsFile();
    workDir = test.getWorkingDir();
    assertions = test.getEnableAssertions();
    forkEvery = test.getForkEvery();
  }

  /**
   * No other getter has the locale and the encoding. This one also asks the providers, which is too
   * early: they may read what other tasks have yet to write.
   */
  private List<String> withoutProviders(Test test) {
    test.getJvmArgumentProviders().clear();
    try {
      return new ArrayList<>(test.getAllJvmArgs());
    } finally {
      test.getJvmArgumentProviders().addAll(providers);
    }
  }

  void describe(Json execution) {
    List<String> all = new ArrayList<>(arguments);
    providers.forEach(provider -> JavacOptions.addAll(all, provider.asArguments()));
    if (all.stream().noneMatch(flag -> flag.startsWith("-Xmx"))) {
      all.add("-Xmx512m");
    }
    List<String> flags = new ArrayList<>();
    Map<String, String> properties = new TreeMap<>();
    properties.put("org.gradle.test.worker", "1");
    for (String flag : all) {
      if (flag.startsWith("-D") && !READ_AT_START.matcher(flag).matches()) {
        String[] parts = flag.substring(2).split("=", 2);
        properties.put(parts[0], parts.length == 2 ? parts[1] : "");
      } else {
        flags.add(flag);
      }
    }
    execution
        .put("javaHome", javaHome)
        .put("workDir", workDir)
        .put("jvmArgs", flags)
        .put("forkEvery", forkEvery)
        .put("disableAssertions", !assertions)
        .put("properties", properties)
        .put("environment", environment);
  }
}
