package io.github.repaird.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;

/** The repair executable, which is an artifact of the plugin's own version. */
public final class Executable {
  public static final String GROUP = "io.github.repaird";
  public static final String NAME = "repair";
  public static final String EXTENSION = "exe";

  private Executable() {}

  /** Returns the artifact's classifier: the platform as Go names it, such as linux-amd64. */
  public static String platform() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String arch = System.getProperty("os.arch");
    return (os.startsWith("mac") ? "darwin" : os)
        + "-"
        + arch.replace("x86_64", "amd64").replace("aarch64", "arm64");
  }

  /** Checks the file that an option names in place of the artifact. */
  public static File named(File file, String option) {
    if (!file.isFile() || !file.canExecute()) {
      throw new BuildException(option + " names " + file + ", which is no executable file.");
    }
    return file;
  }

  /** Words a failure to get the artifact. The flag is how the user names a file instead. */
  public static BuildException missing(Exception cause, String flag) {
    return new BuildException(
        String.format(
            "Cannot get the repair executable (%s). Install repaird for this platform, with \"make"
                + " install\" or its archive's install.sh, or name an executable with %s=FILE.",
            cause.getMessage(), flag));
  }

  /**
   * Keeps an executable copy beside the artifact. Maven installs by overwriting, which would fail
   * while a daemon runs from the artifact itself; the copy is replaced by a rename.
   */
  public static File runnableCopy(File artifact) throws IOException {
    File copy = new File(artifact.getParentFile(), "repair");
    if (copy.length() == artifact.length() && copy.lastModified() == artifact.lastModified()) {
      return copy;
    }
    Path draft = Files.createTempFile(artifact.toPath().getParent(), "repair", ".tmp");
    try {
      Files.copy(artifact.toPath(), draft, StandardCopyOption.REPLACE_EXISTING);
      Files.setLastModifiedTime(draft, Files.getLastModifiedTime(artifact.toPath()));
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
      return Files.move(draft, copy.toPath(), StandardCopyOption.ATOMIC_MOVE).toFile();
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
