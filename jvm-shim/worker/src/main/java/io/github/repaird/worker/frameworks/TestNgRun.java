package io.github.repaird.worker.frameworks;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.testng.ISuite;
import org.testng.TestNG;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlPackage;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/**
 * A run of TestNG whose suites are narrowed to one class, on one thread. It is a subclass because
 * version 6.8 has no listener that may alter suites.
 */
final class TestNgRun extends TestNG {
  private final String className;

  TestNgRun(String className) {
    super(false);
    this.className = className;
  }

  @Override
  public List<ISuite> runSuitesLocally() {
    m_suites.forEach(this::narrow);
    return super.runSuitesLocally();
  }

  private void narrow(XmlSuite suite) {
    runInTurn(suite);
    suite.setDataProviderThreadCount(1);
    suite.getTests().forEach(this::narrow);
    suite.setXmlPackages(Collections.emptyList());
    suite.getChildSuites().forEach(this::narrow);
  }

  private void narrow(XmlTest test) {
    List<XmlClass> classes = new ArrayList<>(test.getXmlClasses());
    List<XmlPackage> packages = new ArrayList<>(test.getXmlPackages());
    packages.addAll(test.getSuite().getXmlPackages());
    packages.forEach(p -> classes.addAll(p.getXmlClasses()));
    classes.removeIf(c -> !c.getName().equals(className));
    test.setXmlClasses(new ArrayList<>(classes.subList(0, Math.min(1, classes.size()))));
    test.setXmlPackages(new ArrayList<>());
    runInTurn(test);
  }

  /** The mode is a text in old versions, and an enum in new ones. */
  private static void runInTurn(Object suiteOrTest) {
    try {
      Class<?> mode = suiteOrTest.getClass().getMethod("getParallel").getReturnType();
      Method setter = suiteOrTest.getClass().getMethod("setParallel", mode);
      setter.invoke(suiteOrTest, mode.isEnum() ? mode.getField("NONE").get(null) : "false");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this version of TestNG cannot be told to run in turn", e);
    }
  }
}
