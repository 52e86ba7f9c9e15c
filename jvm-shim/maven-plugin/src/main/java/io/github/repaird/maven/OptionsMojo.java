// Code generated from protocol.Options by "go test ./internal/maven -run Fresh -update". DO NOT EDIT.

package io.github.repaird.maven;

import io.github.repaird.plugin.Option;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal with a parameter for each option. */
abstract class OptionsMojo extends BuildMojo {
  /** A patch file, or a folder with files named .patch or .diff. Default: it must be given. */
  @Parameter(property = "repair.patches")
  private String patches;

  /** Take a warm JVM&#39;s word that a patch passes, with no fresh one to confirm it. */
  @Parameter(property = "repair.unconfirmed")
  private String unconfirmed;

  /** Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none. */
  @Parameter(property = "repair.budget")
  private String budget;

  /** Wall time for everything, the report included. Default: none. */
  @Parameter(property = "repair.deadline")
  private String deadline;

  /** Spend the whole budget, even after a good patch. */
  @Parameter(property = "repair.exhaustive")
  private String exhaustive;

  /** Globs of the source files that may be edited. Default: all main sources. */
  @Parameter(property = "repair.include")
  private List<String> include;

  /** Globs of the source files that may not be edited. Default: none. */
  @Parameter(property = "repair.exclude")
  private List<String> exclude;

  /** Write the best patch into the working tree. */
  @Parameter(property = "repair.apply")
  private String apply;

  /** Goals or tasks of the build, such as checkstyle:check, to run on the best patch. Default: none. */
  @Parameter(property = "repair.checks")
  private List<String> checks;

  /** Only these tests exist, in -Dtest syntax. Default: the build&#39;s own set. */
  @Parameter(property = "repair.tests")
  private String tests;

  /** JUnit XML files or folders that name the failing tests. Default: the build&#39;s own, if current. */
  @Parameter(property = "repair.reports")
  private List<String> reports;

  /** FILE:LINE or FILE:LINE-LINE to repair, skipping localization. Default: localize. */
  @Parameter(property = "repair.at")
  private String at;

  /** How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai. */
  @Parameter(property = "repair.formula")
  private String formula;

  /** The fixers that propose candidates: patterns, neural, history, chat, or a plugin&#39;s name. Default: patterns, neural and history. */
  @Parameter(property = "repair.fixers")
  private List<String> fixers;

  /** Plugins that may reject or mark down a patch that passes. Default: none. */
  @Parameter(property = "repair.critics")
  private List<String> critics;

  /** A plugin of the user&#39;s that takes longer over one answer is stopped. Default: 1m. */
  @Parameter(property = "repair.plugin-timeout", alias = "plugin-timeout")
  private String pluginTimeout;

  /** The base URL of an OpenAI-compatible endpoint, for the chat fixer. Default: none, so nothing leaves the machine. */
  @Parameter(property = "repair.chat-url", alias = "chat-url")
  private String chatUrl;

  /** The model that the chat fixer asks for. Default: the endpoint&#39;s own. */
  @Parameter(property = "repair.chat-model", alias = "chat-model")
  private String chatModel;

  /** How many answers the chat fixer may give for one method. Default: 3. */
  @Parameter(property = "repair.chat-turns", alias = "chat-turns")
  private String chatTurns;

  /** How long the endpoint may take over one request. Default: 90s. */
  @Parameter(property = "repair.chat-timeout", alias = "chat-timeout")
  private String chatTimeout;

  /** The model folder of the neural fixer and breaker; for the fixer, also a pretrained model&#39;s folder or Hugging Face id. Default: the bundled model. */
  @Parameter(property = "repair.model")
  private String model;

  /** Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto. */
  @Parameter(property = "repair.device")
  private String device;

  /** Another ONNX Runtime library. Default: the installed one. */
  @Parameter(property = "repair.onnxruntime")
  private String onnxruntime;

  /** A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s. */
  @Parameter(property = "repair.test-timeout", alias = "test-timeout")
  private String testTimeout;

  /** The number of bugs wanted. Default: 100. */
  @Parameter(property = "repair.count")
  private String count;

  /** Decides which bugs come first. Default: 1. */
  @Parameter(property = "repair.seed")
  private String seed;

  /** What a bug must get past. One of none, compiler, tests. Default: tests. */
  @Parameter(property = "repair.critic")
  private String critic;

  /** The breakers that propose candidates. Default: mechanical,neural. */
  @Parameter(property = "repair.breakers")
  private List<String> breakers;

  /** The neural breaker&#39;s candidates for each statement, up to 100. Default: 4. */
  @Parameter(property = "repair.beam")
  private String beam;

  /** Test JVMs that run side by side. Default: the number of cores, at most 8. */
  @Parameter(property = "repair.workers")
  private String workers;

  /** Output folder. Default: repair/ in the build folder. */
  @Parameter(property = "repair.out")
  private String out;

  /** Print the report as JSON on standard output. */
  @Parameter(property = "repair.json")
  private String json;

  final List<Option> options() {
    return Arrays.asList(
        new Option("patches", patches, "A patch file, or a folder with files named .patch or .diff. Default: it must be given.", "validate"),
        new Option("unconfirmed", unconfirmed, "Take a warm JVM's word that a patch passes, with no fresh one to confirm it.", "validate"),
        new Option("budget", budget, "Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none.", "fix", "validate", "break"),
        new Option("deadline", deadline, "Wall time for everything, the report included. Default: none.", "fix", "locate", "validate", "break"),
        new Option("exhaustive", exhaustive, "Spend the whole budget, even after a good patch.", "fix"),
        new Option("include", include, "Globs of the source files that may be edited. Default: all main sources.", "fix", "locate", "break"),
        new Option("exclude", exclude, "Globs of the source files that may not be edited. Default: none.", "fix", "locate", "break"),
        new Option("apply", apply, "Write the best patch into the working tree.", "fix"),
        new Option("checks", checks, "Goals or tasks of the build, such as checkstyle:check, to run on the best patch. Default: none.", "fix"),
        new Option("tests", tests, "Only these tests exist, in -Dtest syntax. Default: the build's own set.", "fix", "locate", "validate", "break"),
        new Option("reports", reports, "JUnit XML files or folders that name the failing tests. Default: the build's own, if current.", "fix", "locate"),
        new Option("at", at, "FILE:LINE or FILE:LINE-LINE to repair, skipping localization. Default: localize.", "fix"),
        new Option("formula", formula, "How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai.", "fix", "locate"),
        new Option("fixers", fixers, "The fixers that propose candidates: patterns, neural, history, chat, or a plugin's name. Default: patterns, neural and history.", "fix"),
        new Option("critics", critics, "Plugins that may reject or mark down a patch that passes. Default: none.", "fix", "validate"),
        new Option("plugin-timeout", pluginTimeout, "A plugin of the user's that takes longer over one answer is stopped. Default: 1m.", "fix", "validate"),
        new Option("chat-url", chatUrl, "The base URL of an OpenAI-compatible endpoint, for the chat fixer. Default: none, so nothing leaves the machine.", "fix"),
        new Option("chat-model", chatModel, "The model that the chat fixer asks for. Default: the endpoint's own.", "fix"),
        new Option("chat-turns", chatTurns, "How many answers the chat fixer may give for one method. Default: 3.", "fix"),
        new Option("chat-timeout", chatTimeout, "How long the endpoint may take over one request. Default: 90s.", "fix"),
        new Option("model", model, "The model folder of the neural fixer and breaker; for the fixer, also a pretrained model's folder or Hugging Face id. Default: the bundled model.", "fix", "break"),
        new Option("device", device, "Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto.", "fix", "break"),
        new Option("onnxruntime", onnxruntime, "Another ONNX Runtime library. Default: the installed one.", "fix", "break"),
        new Option("test-timeout", testTimeout, "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.", "fix", "locate", "validate", "break"),
        new Option("count", count, "The number of bugs wanted. Default: 100.", "break"),
        new Option("seed", seed, "Decides which bugs come first. Default: 1.", "break"),
        new Option("critic", critic, "What a bug must get past. One of none, compiler, tests. Default: tests.", "break"),
        new Option("breakers", breakers, "The breakers that propose candidates. Default: mechanical,neural.", "break"),
        new Option("beam", beam, "The neural breaker's candidates for each statement, up to 100. Default: 4.", "break"),
        new Option("workers", workers, "Test JVMs that run side by side. Default: the number of cores, at most 8.", "fix", "locate", "validate", "break"),
        new Option("out", out, "Output folder. Default: repair/ in the build folder.", "fix", "locate", "validate", "break"),
        new Option("json", json, "Print the report as JSON on standard output.", "fix", "locate", "validate", "break"));
  }
}
