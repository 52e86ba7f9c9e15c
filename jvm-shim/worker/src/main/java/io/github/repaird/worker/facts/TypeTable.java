package io.github.repaird.worker.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;

/** Numbers the types in play. Zero stands for any that javac could not work out. */
final class TypeTable {
  private static final int MAX_DEEP = 80;

  private final Unit unit;
  private final TypeNames names;
  private final List<TypeMirror> types = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final Map<Object, List<Integer>> idsByClass = new HashMap<>();
  private final Map<TypeMirror, Integer> idsByIdentity = new IdentityHashMap<>();
  private final Set<Integer> wantMembers = new LinkedHashSet<>();

  TypeTable(Unit unit) {
    this.unit = unit;
    this.names = new TypeNames(unit);
    types.add(null);
    rows.add(new Row());
    // Go builds literals, and tells unchecked exceptions, whatever the code mentions.
    for (TypeKind kind : TypeKind.values()) {
      if (kind.isPrimitive()) {
        id(unit.types.getPrimitiveType(kind));
      }
    }
    id(unit.types.getNullType());
    id(unit.elements.getTypeElement("java.lang.String").asType());
    id(unit.elements.getTypeElement("java.lang.RuntimeException").asType());
  }

  int id(TypeMirror type) {
    if (type == null || kindOf(type) == null) {
      return 0;
    }
    Integer id = idsByIdentity.get(type);
    if (id == null) {
      // An int constant's own type would count as assignable to byte.
      boolean primitive = type.getKind().isPrimitive();
      id = intern(primitive ? unit.types.getPrimitiveType(type.getKind()) : type);
      idsByIdentity.put(type, id);
    }
    return id;
  }

  List<Integer> ids(List<? extends TypeMirror> list) {
    return list.stream().map(this::id).collect(Collectors.toList());
  }

  /** Numbers the type of a value, and has its members listed. */
  int withMembers(TypeMirror type) {
    int id = id(asValue(type));
    wantMembers.add(id);
    return id;
  }

  /** Numbers a class whose fields are variables in scope. */
  int enclosing(TypeElement type) {
    ElementFilter.fieldsIn(unit.elements.getAllMembers(type)).stream()
        .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
        .forEach(field -> withMembers(field.asType()));
    return withMembers(type.asType());
  }

  /** Has the members listed of what the listed types' own getters return. */
  void deepen() {
    for (int id : new ArrayList<>(wantMembers)) {
      if (id != 0 && types.get(id).getKind() == TypeKind.DECLARED) {
        deepen((DeclaredType) unit.types.capture(types.get(id)));
      }
    }
  }

  private void deepen(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    for (ExecutableElement method : ElementFilter.methodsIn(unit.elements.getAllMembers(element))) {
      boolean ofJdk =
          unit.packageOf((TypeElement) method.getEnclosingElement()).startsWith("java.");
      if (method.getParameters().isEmpty() && !ofJdk && wantMembers.size() < MAX_DEEP) {
        withMembers(((ExecutableType) unit.types.asMemberOf(type, method)).getReturnType());
      }
    }
  }

  /** A value of a captured wildcard is good for what its bound is good for. */
  static TypeMirror asValue(TypeMirror type) {
    boolean captured = type instanceof TypeVariable && TypeNames.isCaptured((TypeVariable) type);
    return captured ? asValue(((TypeVariable) type).getUpperBound()) : type;
  }

  private int intern(TypeMirror type) {
    Object element = unit.types.asElement(type);
    List<Integer> alike =
        idsByClass.computeIfAbsent(
            element == null ? type.getKind() : element, key -> new ArrayList<>());
    for (int id : alike) {
      if (unit.types.isSameType(types.get(id), type)) {
        return id;
      }
    }
    int id = types.size();
    Row row = new Row().with("kind", kindOf(type));
    alike.add(id);
    types.add(type);
    rows.add(row);
    describe(type, row);
    return id;
  }

  private void describe(TypeMirror type, Row row) {
    Set<String> imports = new LinkedHashSet<>();
    row.with("name", names.spell(type, imports)).with("imports", new ArrayList<>(imports));
    if (type.getKind() == TypeKind.ARRAY) {
      row.with("element", id(((ArrayType) type).getComponentType()));
    } else if (type.getKind() == TypeKind.DECLARED) {
      TypeElement element = (TypeElement) unit.types.asElement(type);
      row.with("class", element.getQualifiedName().toString())
          .with("abstract", element.getModifiers().contains(Modifier.ABSTRACT));
    }
  }

  private String kindOf(TypeMirror type) {
    TypeKind kind = type.getKind();
    switch (kind) {
      case DECLARED:
        return unit.types.asElement(type).getKind() == ElementKind.ENUM ? "enum" : "class";
      case TYPEVAR:
        return "variable";
      case ARRAY:
      case NULL:
      case VOID:
        return kind.name().toLowerCase(Locale.ROOT);
      default:
        return kind.isPrimitive() ? kind.name().toLowerCase(Locale.ROOT) : null;
    }
  }

  /** Completes the table. No type is numbered afterwards. */
  List<Row> rows() {
    Members members = new Members(unit, this);
    for (int id : wantMembers) {
      if (id != 0 && types.get(id).getKind() == TypeKind.DECLARED) {
        rows.get(id).with("members", members.of((DeclaredType) types.get(id)));
      }
    }
    Assignability assignability = new Assignability(unit, types);
    for (int id = 1; id < types.size(); id++) {
      rows.get(id).with("assignableTo", assignability.targets(id));
    }
    return rows;
  }
}
