package io.github.repaird.worker.frameworks;

import io.github.repaird.worker.wire.Message;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import org.testng.TestNG;

/** Runs a class on the project's TestNG, alone or as its suite files configure it. */
final class TestNg implements Framework {
  private final Message setup;
  private final List<String> suites;

  TestNg(Message setup) {
    this.setup = setup;
    suites = setup.texts("suites");
  }

  @Override
  public Consumer<Listener> prepare(Class<?> testClass, Selection selection) {
    if (suites.isEmpty() && isJUnit(testClass)) {
      return new JUnit4(setup).prepare(testClass, selection);
    }
    return listener -> {
      TestNG testng = configured(testClass);
      add(testng, new TestNgFilter(selection));
      add(testng, new TestNgEvents(testClass.getName(), selection, listener));
      testng.run();
    };
  }

  @SuppressWarnings("deprecation") // No other overload is in both version 6.8 and 7.
  private static void add(TestNG testng, Object listener) {
    testng.addListener(listener);
  }

  private TestNG configured(Class<?> testClass) {
    TestNG testng = new TestNgRun(testClass.getName());
    testng.setVerbose(0);
    if (suites.isEmpty()) {
      testng.setTestClasses(new Class<?>[] {testClass});
    } else {
      testng.setTestSuites(suites);
    }
    if (!setup.texts("groups").isEmpty()) {
      testng.setGroups(String.join(",", setup.texts("groups")));
    }
    if (!setup.texts("excludedGroups").isEmpty()) {
      testng.setExcludedGroups(String.join(",", setup.texts("excludedGroups")));
    }
    return testng;
  }

  /** Surefire runs these on JUnit. They go by name, since JUnit need not be there. */
  private static boolean isJUnit(Class<?> type) {
    boolean junit = has(type.getAnnotations(), "org.junit.runner.RunWith");
    for (Method method : type.getMethods()) {
      junit |= has(method.getAnnotations(), "org.junit.Test");
      junit |= method.getDeclaringClass().getName().equals("junit.framework.TestCase");
    }
    return junit;
  }

  private static boolean has(Annotation[] annotations, String name) {
    for (Annotation annotation : annotations) {
      if (annotation.annotationType().getName().equals(name)) {
        return true;
      }
    }
    return false;
  }
}
