package dev.rune.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a compiler can see of a class when it compiles another: all but the code, the private methods and what is synthetic. */
public final class ClassApi {
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final int UTF8_TAG = 1;

    /** The name of the source file, or empty if the class does not tell it. */
    private String sourceFile = "";

    /** The names of the constants that another class can use. */
    public final Set<String> constants = new HashSet<>();

    private final byte[] outline;
    private final String superclass;
    private boolean isLocal;
    private boolean takesArguments;

    public ClassApi(byte[] classFile) {
        this(classFile, false);
    }

    /** An annotation processor also sees private members, and the names that parameters have in the code. */
    public ClassApi(byte[] classFile, boolean forProcessors) {
        // ASM refuses a version newer than itself, although the parts that are read here don't change.
        byte[] bytes = classFile.clone();
        int version = bytes[MAJOR_VERSION_OFFSET + 1];
        bytes[MAJOR_VERSION_OFFSET + 1] = (byte) Opcodes.V11;
        ClassWriter writer = new ClassWriter(0);
        ClassReader reader = new ClassReader(bytes);
        reader.accept(new Filter(reader.getClassName(), writer, forProcessors), ClassReader.SKIP_CODE);
        if (forProcessors) {
            reader.accept(new ParameterNames(writer), ClassReader.SKIP_FRAMES);
        }
        superclass = reader.getSuperName() + ".class";
        writer.newUTF8(Integer.toString(version));
        outline = writer.toByteArray();
    }

    public String sourceFile() {
        return sourceFile;
    }

    /** True for an anonymous or a local class, which no other source can name. */
    public boolean isLocal() {
        return isLocal;
    }

    /** Returns the path of the superclass's file. */
    public String superclass() {
        return superclass;
    }

    /** True if a constructor has parameters. */
    public boolean takesArguments() {
        return takesArguments;
    }

    /** Returns the API as a class file. Two classes that look the same to a compiler have the same bytes here. */
    public byte[] outline() {
        return outline.clone();
    }

    /** Returns every text in the API, among which are the names of all the types that it uses. */
    public List<String> texts() {
        return textsOf(outline);
    }

    static List<String> textsOf(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        List<String> texts = new ArrayList<>();
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == UTF8_TAG) {
                texts.add(new String(classFile, offset + 2, reader.readUnsignedShort(offset), UTF_8));
            }
        }
        return texts;
    }

    private static boolean has(int access, int flags) {
        return (access & flags) != 0;
    }

    private final class Filter extends ClassVisitor {
        private final String name;
        private final int hiddenAccess;

        Filter(String name, ClassVisitor writer, boolean withPrivate) {
            super(Opcodes.ASM9, writer);
            this.name = name;
            hiddenAccess = withPrivate ? 0 : Opcodes.ACC_PRIVATE;
        }

        @Override
        public void visitSource(@Nullable String source, @Nullable String debug) {
            sourceFile = source == null ? "" : source;
            super.visitSource(source, null);
        }

        @Override
        public void visitNestMember(String member) {}

        /** A class also lists the nested classes that its code merely uses. */
        @Override
        public void visitInnerClass(String nested, @Nullable String outer, @Nullable String simpleName, int access) {
            isLocal |= nested.equals(name) && outer == null;
            if (nested.equals(name) || name.equals(outer)) {
                super.visitInnerClass(nested, outer, simpleName, access);
            }
        }

        /** A private field counts, since it hides an inherited one from other classes too. */
        @Override
        public @Nullable FieldVisitor visitField(
                int access, String field, String type, @Nullable String generic, @Nullable Object constant) {
            boolean isPrivate = has(access, hiddenAccess);
            if (constant != null && !isPrivate) {
                constants.add(field);
            }
            return has(access, Opcodes.ACC_SYNTHETIC)
                    ? null
                    : super.visitField(access, field, type, generic, isPrivate ? null : constant);
        }

        /** A bridge counts, since a subclass gets its own only if it inherits none. */
        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String method, String type, @Nullable String generic, String @Nullable [] thrown) {
            takesArguments |= method.equals("<init>") && !type.equals("()V");
            boolean hidden = has(access, hiddenAccess)
                    || (has(access, Opcodes.ACC_SYNTHETIC) && !has(access, Opcodes.ACC_BRIDGE))
                    || method.equals("<clinit>");
            return hidden ? null : super.visitMethod(access, method, type, generic, thrown);
        }
    }

    /** Adds the parameters' names to the outline, as texts that nothing refers to. */
    private static final class ParameterNames extends ClassVisitor {
        private final ClassWriter writer;

        ParameterNames(ClassWriter writer) {
            super(Opcodes.ASM9);
            this.writer = writer;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String method, String type, @Nullable String generic, String @Nullable [] thrown) {
            int slots = (Type.getArgumentsAndReturnSizes(type) >> 2) - (has(access, Opcodes.ACC_STATIC) ? 1 : 0);
            return has(access, Opcodes.ACC_SYNTHETIC)
                    ? null
                    : new MethodVisitor(Opcodes.ASM9) {
                        @Override
                        public void visitLocalVariable(
                                String variable,
                                String itsType,
                                @Nullable String itsGeneric,
                                Label start,
                                Label end,
                                int slot) {
                            if (slot < slots) {
                                writer.newUTF8(method + type + slot + variable);
                            }
                        }
                    };
        }
    }
}
