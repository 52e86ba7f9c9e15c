package io.github.repaird.gradle;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the model needs to know of a class file (JVMS 4). Names have slashes. */
final class ClassFile {
  /** For each tag of the constant pool but text, the bytes that follow it. */
  private static final int[] CONSTANT_SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int MODULE = 19;

  final String name;
  final boolean isAbstract;
  final List<String> supertypes = new ArrayList<>();
  final List<String> methods = new ArrayList<>();
  final List<String> members = new ArrayList<>();

  /** The texts of the constant pool, among them the types of annotations. */
  final Set<String> texts = new HashSet<>();

  /** Null unless this is a member class. */
  String outer;

  /** Set on a nested class that is not static. */
  boolean isInner;

  /** The module's name, in a module-info. */
  String module;

  private final DataInputStream in;
  private final Map<Integer, String> textAt = new HashMap<>();
  private final Map<Integer, Integer> classAt = new HashMap<>();

  ClassFile(InputStream bytes) throws IOException {
    in = new DataInputStream(new BufferedInputStream(bytes));
    skip(8);
    readConstants();
    isAbstract = Modifier.isAbstract(in.readUnsignedShort());
    name = readClass();
    supertypes.add(readClass());
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      supertypes.add(readClass());
    }
    supertypes.remove(null);
    readMembers(new ArrayList<>());
    readMembers(methods);
    methods.removeIf(method -> method.startsWith("<") || method.startsWith("lambda$"));
    readAttributes();
  }

  private void readConstants() throws IOException {
    int count = in.readUnsignedShort();
    for (int index = 1; index < count; index++) {
      int tag = in.readUnsignedByte();
      if (tag == TEXT) {
        textAt.put(index, in.readUTF());
      } else if (tag == CLASS || tag == MODULE) {
        classAt.put(index, in.readUnsignedShort());
      } else if (tag >= CONSTANT_SIZES.length || CONSTANT_SIZES[tag] == 0) {
        throw new IOException("it has a constant of the unknown kind " + tag);
      } else {
        skip(CONSTANT_SIZES[tag]);
        index += CONSTANT_SIZES[tag] / 8; // A long or a double takes two entries.
      }
    }
    texts.addAll(textAt.values());
  }

  private void readMembers(List<String> names) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      skip(2);
      names.add(textAt.get(in.readUnsignedShort()));
      skip(2);
      readAttributes();
    }
  }

  private void readAttributes() throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      String kind = textAt.get(in.readUnsignedShort());
      int length = in.readInt();
      if ("InnerClasses".equals(kind)) {
        readNesting();
      } else if ("Module".equals(kind)) {
        module = readClass();
        skip(length - 2);
      } else {
        skip(length);
      }
    }
  }

  private void readNesting() throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      String nested = readClass();
      String owner = readClass();
      skip(2);
      int access = in.readUnsignedShort();
      if (name.equals(nested)) {
        outer = owner;
        isInner = owner == null || !Modifier.isStatic(access);
      } else if (name.equals(owner)) {
        members.add(nested);
      }
    }
  }

  private String readClass() throws IOException {
    return textAt.get(classAt.get(in.readUnsignedShort()));
  }

  private void skip(int length) throws IOException {
    in.readFully(new byte[length]);
  }
}
