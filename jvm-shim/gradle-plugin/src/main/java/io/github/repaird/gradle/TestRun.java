package io.github.repaird.gradle;

import io.github.repaird.plugin.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.logging.Logging;
import org.gradle.api.tasks.testing.Test;

/** A Test task, which is an execution in each class folder where it finds tests. */
final class TestRun {
  private final String path;
  private final FileCollection classpath;
  private final File reportsDir;
  private final FileCollection testClasses;
  private final boolean infersModules;
  private final TestJvm jvm;
  private final TestFramework framework;
  private final TestSelection selection;

  TestRun(Project project, Test test) {
    path = test.getPath();
    framework = new TestFramework(test);
    classpath = project.files(test.getClasspath(), framework.missingLauncher(project, test));
    reportsDir = test.getReports().getJunitXml().getOutputLocation().get().getAsFile();
    testClasses = test.getTestClassesDirs();
    infersModules = test.getModularity().getInferModulePath().get();
    jvm = new TestJvm(test);
    selection = new TestSelection(test, framework);
  }

  void addTo(List<Module> modules) throws IOException {
    List<File> files = new ArrayList<>(classpath.getFiles());
    boolean modular = infersModules && !ModulePath.modulesIn(testClasses.getFiles()).isEmpty();
    try (ClassFiles classes = new ClassFiles(files)) {
      Map<File, List<ClassFile>> found = selection.scan(classes);
      for (Module module : modules) {
        Json execution = new Json().put("id", path).put("reportsDir", reportsDir);
        List<ClassFile> tests = found.remove(module.classes);
        if (tests != null && selection.describe(tests, classes, execution)) {
          jvm.describe(execution);
          framework.describe(classes, execution);
          module.addExecution(execution, files, modular);
        }
      }
      List<String> ignored = framework.unsupported();
      found.keySet().forEach(folder -> ignored.add("the classes of another project in " + folder));
      for (String what : ignored) {
        Logging.getLogger(TestRun.class).warn("repair ignores {} for {}.", what, path);
      }
    }
  }
}
