package io.github.repaird.maven;

import io.github.repaird.plugin.BuildException;
import io.github.repaird.plugin.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.maven.execution.MavenSession;

/** The JVM in which an execution of Surefire runs its tests. */
final class TestJvm {
  private final MavenSession session;
  private final Config config;
  private final Jdks jdks;

  TestJvm(MavenSession session, Config config, Jdks jdks) {
    this.session = session;
    this.config = config;
    this.jdks = jdks;
  }

  /** The classpath begins with the test classes and the main ones. */
  void describe(Json execution, List<File> classpath) {
    File jdk = jdks.home(config.file("jvm"), config);
    // Unforked tests run inside Maven, where Surefire ignores the flags and the environment.
    boolean forks =
        !"0".equals(config.text("forkCount")) && !"never".equals(config.text("forkMode"));
    String argLine = forks ? argLine() : "";
    execution
        .put("javaHome", jdk)
        .put("workDir", workDir())
        .put("argLine", argLine)
        .put("environment", forks ? environment(jdk) : null)
        .put("forkEvery", forks && !reusesForks() ? 1 : 0)
        .put("disableAssertions", !assertionsEnabled(argLine))
        .put("properties", systemProperties())
        .put("parameters", platformParameters());
    if (forks && !"false".equals(config.text("useModulePath"))) {
      Modules.describeTests(execution, classpath, jdk);
    }
  }

  /** Surefire 2 also has forkMode, where "pertest" means for each class. */
  private boolean reusesForks() {
    return !"false".equals(config.text("reuseForks"))
        && !Arrays.asList("always", "pertest").contains(config.text("forkMode"));
  }

  private File workDir() {
    String dir = config.text("workingDirectory", "basedir");
    return config.resolve(inFirstFork(dir));
  }

  /** A late placeholder sees the properties that earlier plugins, such as JaCoCo, have set. */
  private String argLine() {
    String line = inFirstFork(config.text("argLine"));
    Properties late = session.getCurrentProject().getProperties();
    for (String name : late.stringPropertyNames()) {
      line = line.replace("@{" + name + "}", late.getProperty(name));
    }
    return line.replaceAll("\\s", " ").trim();
  }

  private boolean assertionsEnabled(String argLine) {
    List<String> flags = Arrays.asList(argLine.split(" "));
    return config.flag("enableAssertions")
        && !flags.contains("-da")
        && !flags.contains("-disableassertions");
  }

  private Map<String, String> environment(File jdk) {
    Map<String, String> environment = new TreeMap<>();
    if (!jdk.equals(Jdks.running())) {
      environment.put("JAVA_HOME", jdk.getPath());
    }
    config.map("environmentVariables").forEach((k, v) -> environment.put(k, inFirstFork(v)));
    return environment;
  }

  /** Later sources win, in Surefire's order. */
  private Map<Object, Object> systemProperties() {
    Map<Object, Object> properties = new TreeMap<>();
    properties.putAll(config.map("systemProperties"));
    properties.putAll(propertiesFile());
    properties.putAll(config.map("systemPropertyVariables"));
    if (!"false".equals(config.text("promoteUserPropertiesToSystemProperties"))) {
      properties.putAll(session.getUserProperties());
    }
    properties.keySet().removeIf(name -> name.toString().startsWith(Arguments.PREFIX));
    properties.replaceAll((name, value) -> inFirstFork(value));
    properties.put("basedir", config.file("basedir"));
    properties.put("localRepository", session.getRequest().getLocalRepositoryPath());
    return properties;
  }

  /** Surefire goes on without a file that is missing. */
  private Properties propertiesFile() {
    Properties properties = new Properties();
    File file = config.file("systemPropertiesFile");
    if (file != null && file.isFile()) {
      try (InputStream in = Files.newInputStream(file.toPath())) {
        properties.load(in);
      } catch (IOException e) {
        throw new BuildException("read Surefire's systemPropertiesFile", e);
      }
    }
    return properties;
  }

  private Properties platformParameters() {
    Properties parameters = new Properties();
    String text = config.map("properties").get("configurationParameters");
    try {
      parameters.load(new StringReader(text == null ? "" : text));
    } catch (IOException e) {
      throw new BuildException("read Surefire's configurationParameters", e);
    }
    return parameters;
  }

  /** Returns a value as Surefire's first fork sees it; an absent one is empty. */
  private static String inFirstFork(Object value) {
    String text = value == null ? "" : value.toString();
    return text.replaceAll("\\$\\{surefire\\.(fork|thread)Number}", "1");
  }
}
