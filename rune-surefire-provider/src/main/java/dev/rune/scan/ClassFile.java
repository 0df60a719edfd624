package dev.rune.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The outline of a compiled class. It is read and not loaded, so none of its code runs and any JDK may have made it. */
public final class ClassFile {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private final ClassReader reader;
    public final String name;
    final List<String> supertypes = new ArrayList<>();
    final List<String> members = new ArrayList<>();
    public final List<Annotation> annotations = new ArrayList<>();
    /** The annotations of methods and constructors, by name. */
    public final Map<String, List<Annotation>> methods = new LinkedHashMap<>();

    private boolean local;
    private boolean inner;
    private boolean ownState;
    private boolean staticState;

    public ClassFile(byte[] bytes) {
        // ASM refuses a version newer than itself, although the parts that are read here don't change.
        bytes[MAJOR_VERSION_OFFSET] = 0;
        bytes[MAJOR_VERSION_OFFSET + 1] = (byte) Opcodes.V11;
        reader = new ClassReader(bytes);
        name = dotted(reader.getClassName());
        Stream.concat(Stream.of(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                .filter(Objects::nonNull)
                .forEach(type -> supertypes.add(dotted(type)));
        reader.accept(new Outline(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    }

    /** False for an abstract class, an interface, and a class inside a method. */
    public boolean isConcrete() {
        return !local && (reader.getAccess() & Opcodes.ACC_ABSTRACT) == 0;
    }

    /** True for a nested class that is not static. */
    public boolean isInner() {
        return inner;
    }

    /** The classes that it extends, or names with a class literal in its code. */
    public Set<String> uses() {
        Set<String> used = new HashSet<>(supertypes);
        MethodVisitor literals = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitLdcInsn(Object constant) {
                if (constant instanceof Type) {
                    used.add(((Type) constant).getClassName());
                }
            }
        };
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String type, String generic, String[] thrown) {
                        return literals;
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        annotations.forEach(annotation -> used.addAll(annotation.values("value")));
        // A class's own literal is no use by another class. It usually just names a logger.
        used.remove(name);
        return used;
    }

    /** True if an instance field is not a constant and has no annotation, which would suggest that an extension fills it. */
    boolean hasOwnState() {
        return ownState;
    }

    /** True if a static field is not a constant. */
    boolean hasStaticState() {
        return staticState;
    }

    private static String dotted(String internalName) {
        return internalName.replace('/', '.');
    }

    private static @Nullable AnnotationVisitor note(String descriptor, boolean atRunTime, List<Annotation> target) {
        if (!atRunTime) {
            return null;
        }
        Annotation annotation = new Annotation(descriptor);
        target.add(annotation);
        return annotation.reader(null);
    }

    private final class Outline extends ClassVisitor {
        Outline() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitInnerClass(String nested, @Nullable String outer, @Nullable String simpleName, int access) {
            if (dotted(nested).equals(name)) {
                local = outer == null;
                inner = (access & Opcodes.ACC_STATIC) == 0;
            } else if (outer != null && dotted(outer).equals(name)) {
                members.add(dotted(nested));
            }
        }

        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean atRunTime) {
            return note(descriptor, atRunTime, annotations);
        }

        @Override
        public FieldVisitor visitField(int access, String field, String type, String generic, Object constant) {
            boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
            boolean fixed = (access & Opcodes.ACC_SYNTHETIC) != 0
                    || ((access & Opcodes.ACC_FINAL) != 0 && (type.length() == 1 || type.equals("Ljava/lang/String;")));
            List<Annotation> ofField = new ArrayList<>();
            return new FieldVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean atRunTime) {
                    return note(descriptor, atRunTime, ofField);
                }

                @Override
                public void visitEnd() {
                    staticState |= isStatic && !fixed;
                    ownState |= !isStatic && !fixed && ofField.isEmpty();
                }
            };
        }

        @Override
        public MethodVisitor visitMethod(int access, String method, String type, String generic, String[] thrown) {
            List<Annotation> ofMethod = methods.computeIfAbsent(method, first -> new ArrayList<>());
            return new MethodVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean atRunTime) {
                    return note(descriptor, atRunTime, ofMethod);
                }
            };
        }
    }
}
