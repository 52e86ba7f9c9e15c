package io.github.repaird.maven;

import io.github.repaird.plugin.Help;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugins.annotations.Mojo;

/** Lists the goals and their options. */
@Mojo(name = "help", aggregator = true, requiresProject = false, threadSafe = true)
public final class HelpMojo extends OptionsMojo {
  @Override
  void run() {
    System.out.println("Goals:");
    for (MojoDescriptor goal : execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
      Help.entry(goal.getFullGoalName(), goal.getDescription().replaceAll("\\s+", " "));
    }
    System.out.println("\nOptions, as -Drepair.NAME=VALUE or as <NAME> in <configuration>:");
    Help.options(options());
    Help.examples("mvn repair:fix", "-Drepair.apply", "target/repair");
  }
}
