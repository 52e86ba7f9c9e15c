package io.github.repaird.gradle;

import io.github.repaird.plugin.Help;
import io.github.repaird.plugin.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gradle.api.DefaultTask;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.UntrackedTask;

/** Lists the tasks and their options. */
@UntrackedTask(because = "It only prints")
public abstract class HelpTask extends DefaultTask {
  private Provider<Map<String, String>> tasks;
  private Provider<List<Option>> options;

  final void wire(RepairExtension settings) {
    setGroup(RepairPlugin.GROUP);
    setDescription("Lists the tasks and their options.");
    TaskContainer container = getProject().getTasks();
    tasks = getProject().provider(() -> descriptions(container));
    options = getProject().provider(settings::options);
  }

  private Map<String, String> descriptions(TaskContainer container) {
    Map<String, String> descriptions = new LinkedHashMap<>();
    container
        .withType(BuildTask.class)
        .forEach(t -> descriptions.put(t.getName(), t.getDescription()));
    descriptions.put(getName(), getDescription());
    return descriptions;
  }

  @TaskAction
  public void run() {
    System.out.println("Tasks:");
    tasks.get().forEach(Help::entry);
    System.out.println("\nOptions, as --NAME=VALUE after the task or in the block repair { }:");
    Help.options(options.get());
    Help.entry("testTasks", "Only in the block: the Test tasks whose tests count. Default: test.");
    Help.examples("gradle repairFix", "--apply", "build/repair");
  }
}
