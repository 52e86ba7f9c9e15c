package io.github.repaird.worker.run;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Sees the project's classes as they are defined by loaders other than ours. */
public final class Agent implements ClassFileTransformer {
  /** Null in a plain tester. */
  static Instrumentation instrumentation;

  /** A class that such a loader has in use in a warm tester, where no candidate reaches it. */
  public static volatile String escaped;

  private final ProjectClasses classes;
  private final boolean warm;

  Agent(ProjectClasses classes, boolean warm) {
    this.classes = classes;
    this.warm = warm;
  }

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || loader instanceof ProjectLoader || name == null || redefined != null) {
      return null;
    }
    if (!warm) {
      return classes.instrumentInPlace(name, bytes);
    }
    if (!classes.isMain(name)) {
      return null;
    }
    if (loader == ClassLoader.getSystemClassLoader()) {
      return Methods.rewrite(bytes, method -> escapeWhenRun(name, method));
    }
    escaped = name.replace('/', '.');
    return null;
  }

  /** A library that depends on the project may load a class only to verify its own code. */
  private static void escapeWhenRun(String name, MethodNode method) {
    MethodNode entry = new MethodNode();
    entry.visitLdcInsn(name.replace('/', '.'));
    entry.visitFieldInsn(
        Opcodes.PUTSTATIC, Type.getInternalName(Agent.class), "escaped", "Ljava/lang/String;");
    method.instructions.insert(entry.instructions);
    method.maxStack++;
  }
}
