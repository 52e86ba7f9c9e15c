package io.github.repaird.gradle;

import io.github.repaird.plugin.BuildException;
import io.github.repaird.plugin.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** The module path that Gradle infers: what names a module goes there, the rest stays put. */
final class ModulePath {
  private static final String DESCRIPTOR = "module-info.class";

  private ModulePath() {}

  /** Returns null for classes that are in no module. */
  static List<File> ofSources(File classes, List<File> classpath) {
    if (nameOf(classes) == null) {
      return null;
    }
    List<File> path = modulesIn(classpath);
    path.add(0, classes);
    return path;
  }

  /**
   * A folder cannot be an automatic module. So the build's own jars stay on the path, and the
   * folders in which a patch takes effect are laid over them.
   */
  static void describeTests(Json execution, List<File> classpath, ProjectJars jars) {
    List<File> path = modulesIn(classpath);
    List<String> flags = new ArrayList<>(Collections.singleton("--add-modules=ALL-MODULE-PATH"));
    for (File module : path) {
      String folders =
          jars.unpacked(Collections.singletonList(module)).stream()
              .filter(entry -> !entry.equals(module))
              .map(File::getPath)
              .collect(Collectors.joining(File.pathSeparator));
      if (!folders.isEmpty()) {
        flags.add("--patch-module=" + nameOf(module) + "=" + folders);
      }
    }
    execution.put("modulePath", path).put("moduleArgs", flags);
  }

  static List<File> modulesIn(Collection<File> entries) {
    return entries.stream().filter(entry -> nameOf(entry) != null).collect(Collectors.toList());
  }

  /** Returns null for a folder or jar that names no module. */
  private static String nameOf(File entry) {
    if (entry.isFile() && entry.getName().endsWith(".jar")) {
      try (JarFile jar = new JarFile(entry)) {
        return nameIn(jar);
      } catch (IOException e) {
        throw new BuildException("read " + entry, e);
      }
    }
    File descriptor = new File(entry, DESCRIPTOR);
    return descriptor.isFile() ? ClassFiles.read(descriptor).module : null;
  }

  private static String nameIn(JarFile jar) throws IOException {
    boolean versioned = "true".equals(attribute(jar, "Multi-Release"));
    String pattern = (versioned ? "(META-INF/versions/\\d+/)?" : "") + DESCRIPTOR;
    JarEntry descriptor =
        jar.stream()
            .filter(entry -> entry.getName().endsWith(DESCRIPTOR))
            .filter(entry -> entry.getName().matches(pattern))
            .findFirst()
            .orElse(null);
    return descriptor == null
        ? attribute(jar, "Automatic-Module-Name")
        : new ClassFile(jar.getInputStream(descriptor)).module;
  }

  private static String attribute(JarFile jar, String name) throws IOException {
    Manifest manifest = jar.getManifest();
    return manifest == null ? null : manifest.getMainAttributes().getValue(name);
  }
}
