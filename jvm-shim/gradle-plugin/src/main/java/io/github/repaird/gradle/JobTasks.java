// Code generated from protocol.Options by "go test ./internal/gradle -run Fresh -update". DO NOT EDIT.

package io.github.repaird.gradle;

import java.util.List;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.options.Option;

/** A task for each job, with the job's options. */
public final class JobTasks {
  private JobTasks() {}

  static void register(TaskContainer tasks) {
    tasks.register("repairFix", Fix.class);
    tasks.register("repairLocate", Locate.class);
    tasks.register("repairValidate", Validate.class);
    tasks.register("repairBreak", Break.class);
  }

  public abstract static class Fix extends JobTask {
    public Fix() {
      super("fix", "Searches for a patch that makes the failing tests pass, and prints it.");
    }

    @Option(option = "budget", description = "Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none.")
    public void budget(String value) {
      type("budget", value);
    }

    @Option(option = "deadline", description = "Wall time for everything, the report included. Default: none.")
    public void deadline(String value) {
      type("deadline", value);
    }

    @Option(option = "exhaustive", description = "Spend the whole budget, even after a good patch.")
    public void exhaustive(boolean value) {
      type("exhaustive", value);
    }

    @Option(option = "include", description = "Globs of the source files that may be edited. Default: all main sources.")
    public void include(List<String> value) {
      type("include", value);
    }

    @Option(option = "exclude", description = "Globs of the source files that may not be edited. Default: none.")
    public void exclude(List<String> value) {
      type("exclude", value);
    }

    @Option(option = "apply", description = "Write the best patch into the working tree.")
    public void apply(boolean value) {
      type("apply", value);
    }

    @Option(option = "checks", description = "Goals or tasks of the build, such as checkstyle:check, to run on the best patch. Default: none.")
    public void checks(List<String> value) {
      type("checks", value);
    }

    @Option(option = "tests", description = "Only these tests exist, in -Dtest syntax. Default: the build's own set.")
    public void tests(String value) {
      type("tests", value);
    }

    @Option(option = "reports", description = "JUnit XML files or folders that name the failing tests. Default: the build's own, if current.")
    public void reports(List<String> value) {
      type("reports", value);
    }

    @Option(option = "at", description = "FILE:LINE or FILE:LINE-LINE to repair, skipping localization. Default: localize.")
    public void at(String value) {
      type("at", value);
    }

    @Option(option = "formula", description = "How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai.")
    public void formula(String value) {
      type("formula", value);
    }

    @Option(option = "fixers", description = "The fixers that propose candidates: patterns, neural, history, chat, or a plugin's name. Default: patterns, neural and history.")
    public void fixers(List<String> value) {
      type("fixers", value);
    }

    @Option(option = "critics", description = "Plugins that may reject or mark down a patch that passes. Default: none.")
    public void critics(List<String> value) {
      type("critics", value);
    }

    @Option(option = "plugin-timeout", description = "A plugin of the user's that takes longer over one answer is stopped. Default: 1m.")
    public void pluginTimeout(String value) {
      type("plugin-timeout", value);
    }

    @Option(option = "chat-url", description = "The base URL of an OpenAI-compatible endpoint, for the chat fixer. Default: none, so nothing leaves the machine.")
    public void chatUrl(String value) {
      type("chat-url", value);
    }

    @Option(option = "chat-model", description = "The model that the chat fixer asks for. Default: the endpoint's own.")
    public void chatModel(String value) {
      type("chat-model", value);
    }

    @Option(option = "chat-turns", description = "How many answers the chat fixer may give for one method. Default: 3.")
    public void chatTurns(String value) {
      type("chat-turns", value);
    }

    @Option(option = "chat-timeout", description = "How long the endpoint may take over one request. Default: 90s.")
    public void chatTimeout(String value) {
      type("chat-timeout", value);
    }

    @Option(option = "model", description = "The model folder of the neural fixer and breaker; for the fixer, also a pretrained model's folder or Hugging Face id. Default: the bundled model.")
    public void model(String value) {
      type("model", value);
    }

    @Option(option = "device", description = "Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto.")
    public void device(String value) {
      type("device", value);
    }

    @Option(option = "onnxruntime", description = "Another ONNX Runtime library. Default: the installed one.")
    public void onnxruntime(String value) {
      type("onnxruntime", value);
    }

    @Option(option = "test-timeout", description = "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.")
    public void testTimeout(String value) {
      type("test-timeout", value);
    }

    @Option(option = "workers", description = "Test JVMs that run side by side. Default: the number of cores, at most 8.")
    public void workers(String value) {
      type("workers", value);
    }

    @Option(option = "out", description = "Output folder. Default: repair/ in the build folder.")
    public void out(String value) {
      type("out", value);
    }

    @Option(option = "json", description = "Print the report as JSON on standard output.")
    public void json(boolean value) {
      type("json", value);
    }
  }

  public abstract static class Locate extends JobTask {
    public Locate() {
      super("locate", "Ranks the lines that the failing tests make suspect.");
    }

    @Option(option = "deadline", description = "Wall time for everything, the report included. Default: none.")
    public void deadline(String value) {
      type("deadline", value);
    }

    @Option(option = "include", description = "Globs of the source files that may be edited. Default: all main sources.")
    public void include(List<String> value) {
      type("include", value);
    }

    @Option(option = "exclude", description = "Globs of the source files that may not be edited. Default: none.")
    public void exclude(List<String> value) {
      type("exclude", value);
    }

    @Option(option = "tests", description = "Only these tests exist, in -Dtest syntax. Default: the build's own set.")
    public void tests(String value) {
      type("tests", value);
    }

    @Option(option = "reports", description = "JUnit XML files or folders that name the failing tests. Default: the build's own, if current.")
    public void reports(List<String> value) {
      type("reports", value);
    }

    @Option(option = "formula", description = "How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai.")
    public void formula(String value) {
      type("formula", value);
    }

    @Option(option = "test-timeout", description = "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.")
    public void testTimeout(String value) {
      type("test-timeout", value);
    }

    @Option(option = "workers", description = "Test JVMs that run side by side. Default: the number of cores, at most 8.")
    public void workers(String value) {
      type("workers", value);
    }

    @Option(option = "out", description = "Output folder. Default: repair/ in the build folder.")
    public void out(String value) {
      type("out", value);
    }

    @Option(option = "json", description = "Print the report as JSON on standard output.")
    public void json(boolean value) {
      type("json", value);
    }
  }

  public abstract static class Validate extends JobTask {
    public Validate() {
      super("validate", "Judges patches from any source: one verdict each.");
    }

    @Option(option = "patches", description = "A patch file, or a folder with files named .patch or .diff. Default: it must be given.")
    public void patches(String value) {
      type("patches", value);
    }

    @Option(option = "unconfirmed", description = "Take a warm JVM's word that a patch passes, with no fresh one to confirm it.")
    public void unconfirmed(boolean value) {
      type("unconfirmed", value);
    }

    @Option(option = "budget", description = "Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none.")
    public void budget(String value) {
      type("budget", value);
    }

    @Option(option = "deadline", description = "Wall time for everything, the report included. Default: none.")
    public void deadline(String value) {
      type("deadline", value);
    }

    @Option(option = "tests", description = "Only these tests exist, in -Dtest syntax. Default: the build's own set.")
    public void tests(String value) {
      type("tests", value);
    }

    @Option(option = "critics", description = "Plugins that may reject or mark down a patch that passes. Default: none.")
    public void critics(List<String> value) {
      type("critics", value);
    }

    @Option(option = "plugin-timeout", description = "A plugin of the user's that takes longer over one answer is stopped. Default: 1m.")
    public void pluginTimeout(String value) {
      type("plugin-timeout", value);
    }

    @Option(option = "test-timeout", description = "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.")
    public void testTimeout(String value) {
      type("test-timeout", value);
    }

    @Option(option = "workers", description = "Test JVMs that run side by side. Default: the number of cores, at most 8.")
    public void workers(String value) {
      type("workers", value);
    }

    @Option(option = "out", description = "Output folder. Default: repair/ in the build folder.")
    public void out(String value) {
      type("out", value);
    }

    @Option(option = "json", description = "Print the report as JSON on standard output.")
    public void json(boolean value) {
      type("json", value);
    }
  }

  public abstract static class Break extends JobTask {
    public Break() {
      super("break", "Puts bugs into copies of a green build, to make a corpus.");
    }

    @Option(option = "budget", description = "Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none.")
    public void budget(String value) {
      type("budget", value);
    }

    @Option(option = "deadline", description = "Wall time for everything, the report included. Default: none.")
    public void deadline(String value) {
      type("deadline", value);
    }

    @Option(option = "include", description = "Globs of the source files that may be edited. Default: all main sources.")
    public void include(List<String> value) {
      type("include", value);
    }

    @Option(option = "exclude", description = "Globs of the source files that may not be edited. Default: none.")
    public void exclude(List<String> value) {
      type("exclude", value);
    }

    @Option(option = "tests", description = "Only these tests exist, in -Dtest syntax. Default: the build's own set.")
    public void tests(String value) {
      type("tests", value);
    }

    @Option(option = "model", description = "The model folder of the neural fixer and breaker; for the fixer, also a pretrained model's folder or Hugging Face id. Default: the bundled model.")
    public void model(String value) {
      type("model", value);
    }

    @Option(option = "device", description = "Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto.")
    public void device(String value) {
      type("device", value);
    }

    @Option(option = "onnxruntime", description = "Another ONNX Runtime library. Default: the installed one.")
    public void onnxruntime(String value) {
      type("onnxruntime", value);
    }

    @Option(option = "test-timeout", description = "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.")
    public void testTimeout(String value) {
      type("test-timeout", value);
    }

    @Option(option = "count", description = "The number of bugs wanted. Default: 100.")
    public void count(String value) {
      type("count", value);
    }

    @Option(option = "seed", description = "Decides which bugs come first. Default: 1.")
    public void seed(String value) {
      type("seed", value);
    }

    @Option(option = "critic", description = "What a bug must get past. One of none, compiler, tests. Default: tests.")
    public void critic(String value) {
      type("critic", value);
    }

    @Option(option = "breakers", description = "The breakers that propose candidates. Default: mechanical,neural.")
    public void breakers(List<String> value) {
      type("breakers", value);
    }

    @Option(option = "beam", description = "The neural breaker's candidates for each statement, up to 100. Default: 4.")
    public void beam(String value) {
      type("beam", value);
    }

    @Option(option = "workers", description = "Test JVMs that run side by side. Default: the number of cores, at most 8.")
    public void workers(String value) {
      type("workers", value);
    }

    @Option(option = "out", description = "Output folder. Default: repair/ in the build folder.")
    public void out(String value) {
      type("out", value);
    }

    @Option(option = "json", description = "Print the report as JSON on standard output.")
    public void json(boolean value) {
      type("json", value);
    }
  }
}
