package io.github.repaird.gradle;

import io.github.repaird.plugin.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A folder of classes, as a module of the model. A project's main and test code are modules of
 * their own, since fixtures, or another project, may have to be compiled between the two.
 */
final class Module {
  final String name;
  final File buildDir;
  final File classes;

  /** Null if the source set has no folder for them. */
  final File resources;

  final List<File> classpath = new ArrayList<>();

  /** The source set, but for its classes and classpath. */
  final Json compiler = new Json();

  boolean editable;

  private final File dir;

  /** Each execution but for its classpath, with that. */
  private final Map<Json, List<File>> executions = new LinkedHashMap<>();

  /** Those of them that run on the module path. */
  private final List<Json> modular = new ArrayList<>();

  Module(String name, File dir, File buildDir, File classes, File resources) {
    this.name = name;
    this.dir = dir;
    this.buildDir = buildDir;
    this.classes = classes;
    this.resources = resources;
  }

  void addExecution(Json execution, List<File> classpath, boolean onModulePath) {
    executions.put(execution, classpath);
    if (onModulePath) {
      modular.add(execution);
    }
  }

  /** May be called only once. */
  Json describe(ProjectJars jars) {
    compiler.put("classes", classes).put("classpath", jars.unpacked(classpath));
    executions.forEach((execution, files) -> execution.put("classpath", jars.unpacked(files)));
    modular.forEach(run -> ModulePath.describeTests(run, executions.get(run), jars));
    return new Json()
        .put("name", name)
        .put("dir", dir)
        .put(editable && executions.isEmpty() ? "main" : "test", compiler)
        .put("executions", executions.keySet());
  }
}
