package io.github.repaird.worker.run;

import io.github.repaird.worker.RepairdSwitch;
import io.github.repaird.worker.frameworks.Framework;
import io.github.repaird.worker.frameworks.Listener;
import io.github.repaird.worker.frameworks.Selection;
import io.github.repaird.worker.wire.Channel;
import io.github.repaird.worker.wire.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Answers protocol.TesterRequest. A warm tester runs instrumented classes, and undoes each unit's
 * effects. The others run the classes on disk, as the build does: a forked one instruments them in
 * whichever loader defines them, and a plain one leaves them alone.
 */
public final class Tester implements Function<Message, Object> {
  /** For the code that runs as libraries close what a test has left open. */
  private static final long CLOSING_STEPS = 50_000_000;

  private final Channel channel;
  private final Map<List<Object>, Consumer<Listener>> prepared = new HashMap<>();
  private Message setup;

  /** Null in a plain tester. */
  private ProjectClasses classes;

  private boolean warm;
  private Globals globals;
  private Framework framework;
  private boolean coverage;
  private int loaders;

  public Tester(Channel channel) {
    this.channel = channel;
  }

  @Override
  public Object apply(Message request) {
    if (request.containsKey("setup")) {
      setUp(request.object("setup"));
    }
    if (request.containsKey("load")) {
      classes.load(request.object("load"));
      coverage = request.object("load").flag("coverage");
      dropLoader();
    }
    return run(request.object("run"));
  }

  private void setUp(Message given) {
    setup = given;
    setup.object("properties").forEach((name, value) -> System.setProperty(name, (String) value));
    ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(setup.flag("assertions"));
    warm = setup.flag("warm");
    if (setup.containsKey("folders")) {
      classes = new ProjectClasses(setup.objects("folders"));
      globals = new Globals();
      Agent.instrumentation.addTransformer(new Agent(classes, warm));
    }
    if (warm) {
      Agent.instrumentation.addTransformer(new LoaderChoices());
    }
  }

  /** Takes a protocol.Run, and returns a protocol.RunResult. */
  private Message run(Message run) {
    RepairdSwitch.site = (int) run.number("site");
    RepairdSwitch.variant = (int) run.number("variant");
    if (Probe.loader != null
        && (run.flag("fresh") || Probe.loader.statics.dependOn(RepairdSwitch.site))) {
      dropLoader();
    }
    Message result = new Message();
    long steps = 0;
    int done = 0;
    for (Message unit : run.objects("units")) {
      Recorder recorder = runUnit(unit, run.flag("trace"));
      steps += recorder.steps;
      if (recorder.failure != null || recorder.passed.size() < unit.texts("ids").size()) {
        result.put("failure", recorder.failure);
        break;
      }
      done++;
    }
    if (coverage) {
      result.with("timeZone", TimeZone.getDefault().getID());
      result.with("locale", Locale.getDefault().toLanguageTag()).with("escaped", Agent.escaped);
    }
    return result
        .with("passed", done)
        .with("steps", steps)
        .with("loaders", loaders)
        .with("threads", Thread.activeCount());
  }

  private Recorder runUnit(Message unit, boolean trace) {
    if (warm && Probe.loader == null) {
      newLoader();
    }
    ClassLoader loader = warm ? Probe.loader : ClassLoader.getSystemClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    Recorder recorder = new Recorder(trace ? channel : null, coverage, unit.number("steps"));
    try {
      prepared(unit, loader).accept(recorder);
    } catch (ClassNotFoundException | RuntimeException | Error e) {
      recorder.failed(Listener.WHOLE_CLASS, unit.text("class"), e);
    }
    if (warm) {
      undo();
    }
    return recorder;
  }

  private Consumer<Listener> prepared(Message unit, ClassLoader loader)
      throws ClassNotFoundException {
    List<Object> key = Arrays.asList(unit.get("class"), unit.get("ids"), unit.get("notMethods"));
    Consumer<Listener> tests = prepared.get(key);
    if (tests == null) {
      if (framework == null) {
        framework = Framework.of(setup);
      }
      Class<?> type = Class.forName(unit.text("class"), false, loader);
      boolean concrete = !Modifier.isAbstract(type.getModifiers());
      tests = concrete ? framework.prepare(type, new Selection(unit)) : listener -> {};
      prepared.put(key, tests);
    }
    return tests;
  }

  private void undo() {
    Probe.fuel = CLOSING_STEPS;
    Libraries.forget();
    Probe.fuel = Long.MAX_VALUE;
    Coverage.drainAll();
    if (!Probe.loader.statics.restore()) {
      dropLoader();
    }
  }

  private void dropLoader() {
    globals.restore();
    Probe.loader = null;
    framework = null;
    prepared.clear();
  }

  private void newLoader() {
    try {
      Probe.loader = new ProjectLoader(classes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    loaders++;
    Probe.initializing = 0;
    Probe.loader.setDefaultAssertionStatus(setup.flag("assertions"));
    Thread.currentThread().setContextClassLoader(Probe.loader);
    Probe.loader.statics.preload();
    Coverage.drainAll();
  }
}
