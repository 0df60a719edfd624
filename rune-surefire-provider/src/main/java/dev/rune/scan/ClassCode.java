package dev.rune.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A class's parts, each as a digest that does not depend on line numbers, on the names of local variables, or on the
 * class's other parts. Each part is copied into a class file of its own, which is then hashed.
 */
public final class ClassCode {
    /** The superclass and the interfaces. */
    public final List<String> supertypes = new ArrayList<>();

    /** The supertypes, the modifiers and the class's own annotations. */
    public final Part header;

    /** All but the methods' bodies and the members that only the compiler knows. It includes the header. */
    public final Part shape;

    /** The bodies by their methods' names and descriptors. */
    public final Map<String, Part> bodies = new HashMap<>();

    /** True for an annotation or an enum, which reflection on another class can use without running any of its code. */
    public final boolean isDeclarative;

    /** Throws IllegalArgumentException or IndexOutOfBoundsException for a file that is damaged or too new. */
    public ClassCode(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        isDeclarative = (reader.getAccess() & (Opcodes.ACC_ANNOTATION | Opcodes.ACC_ENUM)) != 0;
        Optional.ofNullable(reader.getSuperName()).ifPresent(supertypes::add);
        supertypes.addAll(Arrays.asList(reader.getInterfaces()));
        ClassWriter headerOnly = new ClassWriter(0);
        reader.accept(new Header(headerOnly, reader.getClassName()), ClassReader.SKIP_CODE);
        header = new Part(headerOnly);
        ClassWriter withoutCode = new ClassWriter(0);
        reader.accept(new Shape(withoutCode, reader.getClassName()), ClassReader.SKIP_CODE);
        shape = new Part(withoutCode);
        reader.accept(new Bodies(), ClassReader.SKIP_FRAMES);
    }

    /** One part of a class. */
    public static final class Part {
        public final String digest;

        /** The texts in the part that could be the name of a class, with slashes. */
        public final List<String> names = new ArrayList<>();

        Part(ClassWriter writer) {
            byte[] classFile = writer.toByteArray();
            digest = UUID.nameUUIDFromBytes(classFile).toString();
            for (String text : ClassApi.textsOf(classFile)) {
                int start = text.lastIndexOf('[') + 1;
                boolean isDescriptor = text.startsWith("L", start) && text.endsWith(";");
                if (!text.startsWith("(")) {
                    names.add(isDescriptor ? text.substring(start + 1, text.length() - 1) : text.replace('.', '/'));
                }
            }
        }
    }

    private static class Shape extends ClassVisitor {
        private final String className;

        Shape(ClassWriter writer, String className) {
            super(Opcodes.ASM9, writer);
            this.className = className;
        }

        /** Kotlin keeps line numbers here. */
        @Override
        public void visitSource(@Nullable String source, @Nullable String debug) {}

        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
            return type.equals("Lkotlin/jvm/internal/SourceDebugExtension;")
                    ? null
                    : super.visitAnnotation(type, visible);
        }

        @Override
        public void visitNestMember(String member) {}

        /** A class also lists the anonymous classes in its bodies, and the nested classes that they merely use. */
        @Override
        public void visitInnerClass(String nested, @Nullable String outer, @Nullable String simpleName, int access) {
            if (nested.equals(className) || (className.equals(outer) && !(this instanceof Header))) {
                super.visitInnerClass(nested, outer, simpleName, access);
            }
        }

        @Override
        public @Nullable FieldVisitor visitField(
                int access, String name, String type, @Nullable String generic, @Nullable Object constant) {
            return isCompilers(access) ? null : super.visitField(access, name, type, generic, constant);
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String name, String type, @Nullable String generic, String @Nullable [] thrown) {
            boolean isBridge = (access & Opcodes.ACC_BRIDGE) != 0;
            return isCompilers(access) && !isBridge ? null : super.visitMethod(access, name, type, generic, thrown);
        }

        private static boolean isCompilers(int access) {
            return (access & Opcodes.ACC_SYNTHETIC) != 0;
        }
    }

    private static final class Header extends Shape {
        Header(ClassWriter writer, String className) {
            super(writer, className);
        }

        @Override
        public @Nullable FieldVisitor visitField(
                int access, String name, String type, @Nullable String generic, @Nullable Object constant) {
            return null;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String name, String type, @Nullable String generic, String @Nullable [] thrown) {
            return null;
        }
    }

    private final class Bodies extends ClassVisitor {
        Bodies() {
            super(Opcodes.ASM9);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String type, @Nullable String generic, String @Nullable [] thrown) {
            ClassWriter writer = new ClassWriter(0);
            writer.visit(Opcodes.V1_8, 0, "", null, null, null);
            int parameterSlots =
                    (Type.getArgumentsAndReturnSizes(type) >> 2) - ((access & Opcodes.ACC_STATIC) == 0 ? 0 : 1);
            return new MethodVisitor(Opcodes.ASM9, writer.visitMethod(access, name, type, null, null)) {
                @Override
                public void visitLineNumber(int line, Label start) {}

                /** Some frameworks find the parameters' names here. */
                @Override
                public void visitLocalVariable(
                        String variable,
                        String itsType,
                        @Nullable String itsGeneric,
                        Label start,
                        Label end,
                        int slot) {
                    if (slot < parameterSlots) {
                        writer.newUTF8(slot + variable);
                    }
                }

                @Override
                public void visitEnd() {
                    bodies.put(name + type, new Part(writer));
                }
            };
        }
    }
}
