// Code generated from protocol.Options by "go test ./internal/gradle -run Fresh -update". DO NOT EDIT.

package io.github.repaird.gradle;

import io.github.repaird.plugin.Option;
import java.util.Arrays;
import java.util.List;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** An extension with a property for each option. */
public abstract class OptionsExtension {
  static final String VERSION = "0.1.0";

  /** A patch file, or a folder with files named .patch or .diff. Default: it must be given. */
  public abstract Property<Object> getPatches();

  /** Take a warm JVM&#39;s word that a patch passes, with no fresh one to confirm it. */
  public abstract Property<Boolean> getUnconfirmed();

  /** Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none. */
  public abstract Property<String> getBudget();

  /** Wall time for everything, the report included. Default: none. */
  public abstract Property<String> getDeadline();

  /** Spend the whole budget, even after a good patch. */
  public abstract Property<Boolean> getExhaustive();

  /** Globs of the source files that may be edited. Default: all main sources. */
  public abstract ListProperty<String> getInclude();

  /** Globs of the source files that may not be edited. Default: none. */
  public abstract ListProperty<String> getExclude();

  /** Write the best patch into the working tree. */
  public abstract Property<Boolean> getApply();

  /** Goals or tasks of the build, such as checkstyle:check, to run on the best patch. Default: none. */
  public abstract ListProperty<String> getChecks();

  /** Only these tests exist, in -Dtest syntax. Default: the build&#39;s own set. */
  public abstract Property<String> getTests();

  /** JUnit XML files or folders that name the failing tests. Default: the build&#39;s own, if current. */
  public abstract ListProperty<String> getReports();

  /** FILE:LINE or FILE:LINE-LINE to repair, skipping localization. Default: localize. */
  public abstract Property<String> getAt();

  /** How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai. */
  public abstract Property<String> getFormula();

  /** The fixers that propose candidates: patterns, neural, history, chat, or a plugin&#39;s name. Default: patterns, neural and history. */
  public abstract ListProperty<String> getFixers();

  /** Plugins that may reject or mark down a patch that passes. Default: none. */
  public abstract ListProperty<String> getCritics();

  /** A plugin of the user&#39;s that takes longer over one answer is stopped. Default: 1m. */
  public abstract Property<String> getPluginTimeout();

  /** The base URL of an OpenAI-compatible endpoint, for the chat fixer. Default: none, so nothing leaves the machine. */
  public abstract Property<String> getChatUrl();

  /** The model that the chat fixer asks for. Default: the endpoint&#39;s own. */
  public abstract Property<String> getChatModel();

  /** How many answers the chat fixer may give for one method. Default: 3. */
  public abstract Property<Integer> getChatTurns();

  /** How long the endpoint may take over one request. Default: 90s. */
  public abstract Property<String> getChatTimeout();

  /** The model folder of the neural fixer and breaker; for the fixer, also a pretrained model&#39;s folder or Hugging Face id. Default: the bundled model. */
  public abstract Property<Object> getModel();

  /** Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto. */
  public abstract Property<String> getDevice();

  /** Another ONNX Runtime library. Default: the installed one. */
  public abstract Property<Object> getOnnxruntime();

  /** A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s. */
  public abstract Property<String> getTestTimeout();

  /** The number of bugs wanted. Default: 100. */
  public abstract Property<Integer> getCount();

  /** Decides which bugs come first. Default: 1. */
  public abstract Property<Integer> getSeed();

  /** What a bug must get past. One of none, compiler, tests. Default: tests. */
  public abstract Property<String> getCritic();

  /** The breakers that propose candidates. Default: mechanical,neural. */
  public abstract ListProperty<String> getBreakers();

  /** The neural breaker&#39;s candidates for each statement, up to 100. Default: 4. */
  public abstract Property<Integer> getBeam();

  /** Test JVMs that run side by side. Default: the number of cores, at most 8. */
  public abstract Property<Integer> getWorkers();

  /** Output folder. Default: repair/ in the build folder. */
  public abstract Property<Object> getOut();

  /** Print the report as JSON on standard output. */
  public abstract Property<Boolean> getJson();

  final List<Option> options() {
    return Arrays.asList(
        new Option("patches", getPatches().getOrNull(), "A patch file, or a folder with files named .patch or .diff. Default: it must be given.", "validate"),
        new Option("unconfirmed", getUnconfirmed().getOrNull(), "Take a warm JVM's word that a patch passes, with no fresh one to confirm it.", "validate"),
        new Option("budget", getBudget().getOrNull(), "Wall time for searching, judging or breaking; what was found by then is reported. Default: 2m for a search, else none.", "fix", "validate", "break"),
        new Option("deadline", getDeadline().getOrNull(), "Wall time for everything, the report included. Default: none.", "fix", "locate", "validate", "break"),
        new Option("exhaustive", getExhaustive().getOrNull(), "Spend the whole budget, even after a good patch.", "fix"),
        new Option("include", getInclude().getOrNull(), "Globs of the source files that may be edited. Default: all main sources.", "fix", "locate", "break"),
        new Option("exclude", getExclude().getOrNull(), "Globs of the source files that may not be edited. Default: none.", "fix", "locate", "break"),
        new Option("apply", getApply().getOrNull(), "Write the best patch into the working tree.", "fix"),
        new Option("checks", getChecks().getOrNull(), "Goals or tasks of the build, such as checkstyle:check, to run on the best patch. Default: none.", "fix"),
        new Option("tests", getTests().getOrNull(), "Only these tests exist, in -Dtest syntax. Default: the build's own set.", "fix", "locate", "validate", "break"),
        new Option("reports", getReports().getOrNull(), "JUnit XML files or folders that name the failing tests. Default: the build's own, if current.", "fix", "locate"),
        new Option("at", getAt().getOrNull(), "FILE:LINE or FILE:LINE-LINE to repair, skipping localization. Default: localize.", "fix"),
        new Option("formula", getFormula().getOrNull(), "How spectra are turned into scores. One of ochiai, dstar, tarantula. Default: ochiai.", "fix", "locate"),
        new Option("fixers", getFixers().getOrNull(), "The fixers that propose candidates: patterns, neural, history, chat, or a plugin's name. Default: patterns, neural and history.", "fix"),
        new Option("critics", getCritics().getOrNull(), "Plugins that may reject or mark down a patch that passes. Default: none.", "fix", "validate"),
        new Option("plugin-timeout", getPluginTimeout().getOrNull(), "A plugin of the user's that takes longer over one answer is stopped. Default: 1m.", "fix", "validate"),
        new Option("chat-url", getChatUrl().getOrNull(), "The base URL of an OpenAI-compatible endpoint, for the chat fixer. Default: none, so nothing leaves the machine.", "fix"),
        new Option("chat-model", getChatModel().getOrNull(), "The model that the chat fixer asks for. Default: the endpoint's own.", "fix"),
        new Option("chat-turns", getChatTurns().getOrNull(), "How many answers the chat fixer may give for one method. Default: 3.", "fix"),
        new Option("chat-timeout", getChatTimeout().getOrNull(), "How long the endpoint may take over one request. Default: 90s.", "fix"),
        new Option("model", getModel().getOrNull(), "The model folder of the neural fixer and breaker; for the fixer, also a pretrained model's folder or Hugging Face id. Default: the bundled model.", "fix", "break"),
        new Option("device", getDevice().getOrNull(), "Where the model runs; auto takes CUDA when it works. One of auto, cpu, cuda. Default: auto.", "fix", "break"),
        new Option("onnxruntime", getOnnxruntime().getOrNull(), "Another ONNX Runtime library. Default: the installed one.", "fix", "break"),
        new Option("test-timeout", getTestTimeout().getOrNull(), "A test that runs longer, and that no report shows to be that slow, hangs. Default: 30s.", "fix", "locate", "validate", "break"),
        new Option("count", getCount().getOrNull(), "The number of bugs wanted. Default: 100.", "break"),
        new Option("seed", getSeed().getOrNull(), "Decides which bugs come first. Default: 1.", "break"),
        new Option("critic", getCritic().getOrNull(), "What a bug must get past. One of none, compiler, tests. Default: tests.", "break"),
        new Option("breakers", getBreakers().getOrNull(), "The breakers that propose candidates. Default: mechanical,neural.", "break"),
        new Option("beam", getBeam().getOrNull(), "The neural breaker's candidates for each statement, up to 100. Default: 4.", "break"),
        new Option("workers", getWorkers().getOrNull(), "Test JVMs that run side by side. Default: the number of cores, at most 8.", "fix", "locate", "validate", "break"),
        new Option("out", getOut().getOrNull(), "Output folder. Default: repair/ in the build folder.", "fix", "locate", "validate", "break"),
        new Option("json", getJson().getOrNull(), "Print the report as JSON on standard output.", "fix", "locate", "validate", "break"));
  }
}
