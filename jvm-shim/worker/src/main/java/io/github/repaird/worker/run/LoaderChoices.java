package io.github.repaird.worker.run;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points libraries at a warm tester's loader, which is the context loader, where they would take
 * the system loader's copy of a project's class. Each patch makes a method return something else.
 */
final class LoaderChoices implements ClassFileTransformer, Opcodes {
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String GETS_LOADER = "()Ljava/lang/ClassLoader;";

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    switch (String.valueOf(name)) {
      case "java/io/ObjectInputStream":
        // It takes its caller's loader, and the caller may be a library.
        return patch(bytes, "latestUserDefinedLoader", LoaderChoices::contextIfSystem);
      case "org/mockito/internal/creation/jmock/SearchingClassLoader":
      case "org/mockito/internal/creation/util/SearchingClassLoader":
        // Mockito 1 asks the system loader first.
        return patch(bytes, "combineLoadersOf", LoaderChoices::context);
      case "org/mockito/configuration/DefaultMockitoConfiguration":
        // Its cache goes by name, and would serve the classes of a dropped loader.
        return patch(bytes, "enableClassCache", LoaderChoices::no);
      default:
        return null;
    }
  }

  /** {@code result} replaces the value on top of the stack, before each return. */
  private static byte[] patch(byte[] bytes, String name, Consumer<MethodVisitor> result) {
    return Methods.rewrite(
        bytes,
        method -> {
          if (method.name.equals(name)) {
            beforeReturns(method, result);
          }
        });
  }

  private static void beforeReturns(MethodNode method, Consumer<MethodVisitor> result) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node.getOpcode() == ARETURN || node.getOpcode() == IRETURN) {
        MethodNode added = new MethodNode();
        result.accept(added);
        method.instructions.insertBefore(node, added.instructions);
      }
    }
    method.maxStack += 2;
  }

  private static void contextIfSystem(MethodVisitor code) {
    Label other = new Label();
    code.visitInsn(DUP);
    code.visitMethodInsn(INVOKESTATIC, LOADER, "getSystemClassLoader", GETS_LOADER, false);
    code.visitJumpInsn(IF_ACMPNE, other);
    context(code);
    code.visitLabel(other);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {LOADER});
  }

  private static void context(MethodVisitor code) {
    String thread = "java/lang/Thread";
    code.visitInsn(POP);
    code.visitMethodInsn(INVOKESTATIC, thread, "currentThread", "()L" + thread + ";", false);
    code.visitMethodInsn(INVOKEVIRTUAL, thread, "getContextClassLoader", GETS_LOADER, false);
  }

  private static void no(MethodVisitor code) {
    code.visitInsn(POP);
    code.visitInsn(ICONST_0);
  }
}
