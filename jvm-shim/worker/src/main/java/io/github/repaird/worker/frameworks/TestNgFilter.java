package io.github.repaird.worker.frameworks;

import java.util.ArrayList;
import java.util.List;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/** Narrows a run of TestNG to the selected methods. */
final class TestNgFilter implements IMethodInterceptor {
  private final Selection selection;

  TestNgFilter(Selection selection) {
    this.selection = selection;
  }

  /** A method that depends on others brings the rest of its class along. */
  @Override
  public List<IMethodInstance> intercept(List<IMethodInstance> methods, ITestContext context) {
    List<IMethodInstance> allowed = new ArrayList<>(methods);
    allowed.removeIf(m -> !selection.hasMethod(m.getMethod().getMethodName()));
    List<IMethodInstance> wanted = new ArrayList<>(allowed);
    wanted.removeIf(m -> !isWanted(m.getMethod()));
    return wanted.stream().anyMatch(m -> depends(m.getMethod())) ? allowed : wanted;
  }

  private boolean isWanted(ITestNGMethod method) {
    String prefix = TestNgEvents.name(method) + "#";
    return selection.ids.isEmpty() || selection.ids.stream().anyMatch(id -> id.startsWith(prefix));
  }

  private static boolean depends(ITestNGMethod method) {
    return method.getMethodsDependedUpon().length + method.getGroupsDependedUpon().length > 0;
  }
}
