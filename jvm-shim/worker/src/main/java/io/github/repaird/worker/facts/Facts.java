package io.github.repaird.worker.facts;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.util.List;
import java.util.Map;

/** Answers type questions about an analyzed file, in the shape of Go's {@code protocol.Facts}. */
public final class Facts {
  private Facts() {}

  /** Describes the members that overlap the request's spans. The task has analyzed the unit. */
  public static Map<String, Object> describe(
      JavacTask task, CompilationUnitTree unit, String text, Map<String, Object> request) {
    Unit source = new Unit(task, unit, text, (List<?>) request.get("spans"));
    TypeTable table = new TypeTable(source);
    Expressions expressions = new Expressions(source, table);
    Locals locals = new Locals(source, table);
    Regions regions = new Regions(source, table);
    expressions.scan(unit, null);
    locals.scan(unit, null);
    regions.scan(unit, null);
    if (Boolean.TRUE.equals(request.get("deep"))) {
      table.deepen();
    }
    return new Row()
        .with("exprs", expressions.exprs)
        .with("calls", expressions.calls)
        .with("locals", locals.rows())
        .with("regions", regions.rows)
        .with("types", table.rows());
  }
}
