package io.github.repaird.plugin;

import java.util.List;

/** Prints the entries of a plugin's help. */
public final class Help {
  private Help() {}

  public static void options(List<Option> options) {
    for (Option option : options) {
      entry(option.name + " (" + String.join(", ", option.goals) + ")", option.help);
    }
    entry("binary", "The repair executable. Default: the one in the Maven repository.");
  }

  /**
   * Takes the command that fixes, the flag that applies its patch, and the folder of the reports.
   */
  public static void examples(String fix, String apply, String reports) {
    System.out.println("\nTo begin, in a build with failing tests:");
    entry(fix, "Prints a patch. " + reports + "/report.html has the evidence.");
    entry(fix + " " + apply, "Also writes the patch into the working tree.");
  }

  public static void entry(String term, String text) {
    System.out.println("  " + term + "\n      " + text);
  }
}
