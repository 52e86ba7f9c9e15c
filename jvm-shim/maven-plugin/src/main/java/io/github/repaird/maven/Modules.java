package io.github.repaird.maven;

import io.github.repaird.plugin.BuildException;
import io.github.repaird.plugin.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.plexus.languages.java.jpms.LocationManager;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsRequest;
import org.codehaus.plexus.languages.java.jpms.ResolvePathsResult;

/** The module path and flags that Maven gives to code with a module-info.java. */
final class Modules {
  private static final String PLATFORM = "org.junit.platform.commons";

  private Modules() {}

  /** Returns null for classes that are in no module. */
  static List<File> compilePath(File classes, List<File> classpath, File jdk) {
    if (!isModule(classes, jdk)) {
      return null;
    }
    List<File> path = pathOf(resolve(classes, classpath, jdk, true));
    path.add(0, classes);
    return path;
  }

  /**
   * Tests that are a module of their own get the whole classpath as modules, whatever they require.
   * Others are patched into the main module.
   */
  static void describeTests(Json execution, List<File> classpath, File jdk) {
    File tests = classpath.get(0);
    File main = classpath.get(1);
    List<String> flags = new ArrayList<>(Collections.singleton("--add-modules=ALL-MODULE-PATH"));
    if (isModule(tests, jdk)) {
      Stream.of(".util", ".logging").forEach(p -> flags.add(open(PLATFORM, PLATFORM + p)));
      execution.put("modulePath", classpath).put("moduleArgs", flags);
    } else if (isModule(main, jdk)) {
      ResolvePathsResult<File> result = resolve(main, classpath, jdk, false);
      String name = result.getMainModuleDescriptor().name();
      flags.add("--patch-module=" + name + "=" + tests);
      flags.add("--add-reads=" + name + "=ALL-UNNAMED");
      packages(tests.toPath()).forEach(p -> flags.add(open(name, p)));
      List<File> path = pathOf(result);
      path.remove(main);
      path.add(0, main);
      execution.put("modulePath", path).put("moduleArgs", flags);
    }
  }

  private static String open(String module, String packageName) {
    return "--add-opens=" + module + "/" + packageName + "=ALL-UNNAMED";
  }

  private static boolean isModule(File classes, File jdk) {
    return Jdks.isModular(jdk) && descriptor(classes).isFile();
  }

  private static File descriptor(File classes) {
    return new File(classes, "module-info.class");
  }

  private static List<File> pathOf(ResolvePathsResult<File> result) {
    return new ArrayList<>(result.getModulepathElements().keySet());
  }

  private static ResolvePathsResult<File> resolve(
      File module, List<File> classpath, File jdk, boolean compiling) {
    try {
      return new LocationManager()
          .resolvePaths(
              ResolvePathsRequest.ofFiles(classpath)
                  .setMainModuleDescriptor(descriptor(module))
                  .setIncludeAllProviders(!compiling)
                  .setIncludeStatic(true)
                  .setJdkHome(jdk));
    } catch (IOException e) {
      throw new BuildException("read " + descriptor(module), e);
    }
  }

  private static List<String> packages(Path classes) {
    try (Stream<Path> files = Files.walk(classes)) {
      return files
          .filter(file -> file.toString().endsWith(".class"))
          .map(file -> classes.relativize(file.getParent()).toString().replace('/', '.'))
          .distinct()
          .collect(Collectors.toList());
    } catch (IOException e) {
      throw new BuildException("list the packages in " + classes, e);
    }
  }
}
