package io.github.repaird.plugin;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One run of the repair command. Its standard error is progress and its standard output the result.
 *
 * <p>Its standard input is a pipe that carries nothing. The command cancels its job when the pipe
 * closes, and the kernel closes it however the build tool dies.
 */
public final class Client {
  /** Gradle kills a daemon that has not ended a cancelled build within ten seconds. */
  private static final long GRACE_SECONDS = 8;

  private static final String WARNING = "warning: ";
  private static final String ERROR = "error: ";

  private final Map<String, String> environment = new HashMap<>();
  private final Consumer<String> info;
  private final Consumer<String> warn;
  private final Consumer<String> error;
  private final CountDownLatch printed = new CountDownLatch(1);
  private Process process;

  /** Takes the build tool's name and the levels of its log. */
  public Client(String tool, Consumer<String> info, Consumer<String> warn, Consumer<String> error) {
    environment.put("REPAIR_PARENT", tool);
    this.info = info;
    this.warn = warn;
    this.error = error;
  }

  /** Has the option deadline count from the start of the build, in milliseconds since 1970. */
  public Client startedAt(long millis) {
    environment.put("REPAIR_STARTED", Long.toString(millis));
    return this;
  }

  /** Asks for a coloured result, as the command cannot see the terminal. NO_COLOR still wins. */
  public Client coloured(boolean coloured) {
    if (coloured) {
      environment.put("CLICOLOR_FORCE", "1");
    }
    return this;
  }

  /**
   * Runs a job in a folder, or with null in this process's own. It shows the output until the job
   * ends, and throws a {@link BuildException} unless that succeeded.
   */
  public void run(File executable, String job, ModelFile model, List<String> flags, File folder)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(executable.getPath(), job, "--project", model.path.toString());
    builder.command().addAll(flags);
    builder.directory(folder).environment().putAll(environment);
    process = builder.start();
    Thread hook = new Thread(this::cancel, "repair-cancel");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      await();
    } finally {
      printed.countDown();
      process.getOutputStream().close();
      forget(hook);
    }
  }

  /** Other threads read, since Gradle cancels a task by an interrupt, which no read notices. */
  private void await() throws IOException {
    Future<byte[]> result = inBackground(this::readResult);
    Future<String> progress = inBackground(this::logProgress);
    String lastLine = outlast(progress);
    // Printed in one piece, so that no log line lands inside a diff, and as bytes, since a diff
    // has the encoding of its source file.
    byte[] bytes = outlast(result);
    PrintStream out = System.out; // Maven swaps the stream as it shuts down.
    out.write(bytes);
    out.flush();
    check(outlast(inBackground(process::waitFor)), lastLine);
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task, "repair-client").start();
    return task;
  }

  /** An interrupt cancels the job, which still reports what it has found. */
  private <T> T outlast(Future<T> work) throws IOException {
    try {
      return work.get();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      new Thread(this::cancel, "repair-cancel").start();
      T value = outlast(work);
      Thread.currentThread().interrupt();
      return value;
    }
  }

  private byte[] readResult() throws IOException {
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    try (InputStream in = process.getInputStream()) {
      for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
        result.write(buffer, 0, n);
      }
    }
    return result.toByteArray();
  }

  /** Returns the last line that was not blank, without its level. */
  private String logProgress() throws IOException {
    String last = "";
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(process.getErrorStream(), StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String message = log(line);
        last = message.trim().isEmpty() ? last : message;
      }
    }
    return last;
  }

  private String log(String line) {
    String message = line;
    if (line.startsWith(ERROR)) {
      message = line.substring(ERROR.length());
      error.accept(message);
    } else if (line.startsWith(WARNING)) {
      message = line.substring(WARNING.length());
      warn.accept(message);
    } else {
      info.accept(message);
    }
    return message;
  }

  private static void check(int status, String lastLine) {
    if ((status == 1 || status == 2) && !lastLine.isEmpty()) {
      throw new BuildException(lastLine);
    }
    if (status != 0) {
      throw new BuildException("repair ended with exit status " + status + ". " + lastLine);
    }
  }

  /** Returns once what has been found is printed, and so holds up an exit on Ctrl-C. */
  private void cancel() {
    try {
      process.getOutputStream().close();
      if (!printed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
    } catch (IOException | InterruptedException e) {
      process.destroyForcibly();
    }
  }

  /** A build tool's daemon runs many builds, and a hook would keep each one's classes. */
  private static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is running.
    }
  }
}
