package io.github.repaird.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.compile.JavaCompile;

/** A source set and its run of javac. */
final class Compilation {
  private final String name;
  private final boolean forTests;
  private final File projectDir;
  private final File buildDir;
  private final FileCollection roots;
  private final File javaClasses;
  private final FileCollection allClasses;
  private final File resources;
  private final FileCollection classpath;
  private final JavacOptions options;
  private final File javaHome;
  private final boolean infersModules;

  Compilation(Project project, SourceSet set, JavaCompile task) {
    name = project.absoluteProjectPath(set.getName());
    forTests = set.getName().toLowerCase(Locale.ROOT).contains("test");
    projectDir = project.getProjectDir();
    buildDir = project.getLayout().getBuildDirectory().get().getAsFile();
    roots = set.getJava().getSourceDirectories();
    javaClasses = task.getDestinationDirectory().get().getAsFile();
    allClasses = set.getOutput().getClassesDirs();
    resources = set.getOutput().getResourcesDir();
    classpath = task.getClasspath();
    javaHome = task.getJavaCompiler().get().getMetadata().getInstallationPath().getAsFile();
    infersModules = task.getModularity().getInferModulePath().get();
    options = new JavacOptions(task);
  }

  /** Returns a module for each language. Only Java's has sources. */
  List<Module> modules() {
    List<Module> modules = new ArrayList<>();
    for (File classes : allClasses) {
      boolean java = classes.equals(javaClasses);
      String suffix = java ? "" : " (" + classes.getParentFile().getName() + ")";
      Module module = new Module(name + suffix, projectDir, buildDir, classes, resources);
      module.editable = java && !forTests;
      module.classpath.addAll(classpath.getFiles());
      module.compiler.put("javaHome", javaHome);
      if (java) {
        options.describe(module.compiler.put("roots", writtenRoots()));
        if (infersModules) {
          module.compiler.put("modulePath", ModulePath.ofSources(classes, module.classpath));
        }
      }
      modules.add(module);
    }
    return modules;
  }

  private List<File> writtenRoots() {
    return roots.getFiles().stream()
        .filter(root -> root.isDirectory() && !root.toPath().startsWith(buildDir.toPath()))
        .collect(Collectors.toList());
  }
}
