package io.github.repaird.worker.run;

import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites the methods of a class file. */
final class Methods {
  private Methods() {}

  /** {@code change} gets those that have code, and must keep their frames and stack sizes right. */
  static byte[] rewrite(byte[] bytes, Consumer<MethodNode> change) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    type.methods.stream().filter(method -> method.instructions.size() > 0).forEach(change);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }
}
