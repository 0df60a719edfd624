package dev.rune.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Inspects the classes that a JVM loads for what no hook in the JDK can see: calls of the native
 * System.currentTimeMillis and Runtime.availableProcessors, and whether the result of File.mkdirs is ignored. Each call
 * of the clock gets one added store to a field, which allocates nothing.
 */
final class CallSites implements ClassFileTransformer {
    private static final String CLOCK = "currentTimeMillis";
    private static final String MKDIR = "mkdir";

    private final Journal journal;
    private final ClockTracer clock;
    private final Set<String> projectsJars = ConcurrentHashMap.newKeySet();
    private final @Nullable ClassLoader platform =
            ClassLoader.getSystemClassLoader().getParent();
    private final Set<String> ignoringMkdir = ConcurrentHashMap.newKeySet();

    CallSites(Journal journal, ClockTracer clock) {
        this.journal = journal;
        this.clock = clock;
    }

    void takeAsProjectsOwn(String element) {
        projectsJars.add(Disk.lastName(element));
    }

    boolean ignoresResultOfMkdir(String className) {
        return ignoringMkdir.contains(className);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A class loader is equal only to itself.
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        String className = String.valueOf(name).replace('/', '.');
        if (loader == null || loader == platform || className.startsWith("dev.rune.trace.")) {
            return null;
        }
        boolean isProjects = isProjects(domain);
        if (isProjects) {
            Callers.takeAsProjectsOwn(className);
        }
        if (Callers.isBystander(className)) {
            return null;
        }
        String text = new String(original, ISO_8859_1);
        // Only the project's classes count, as libraries use the number of CPUs just to size their pools.
        if (isProjects && text.contains("availableProcessors")) {
            journal.add(Access.Kind.PROCESSORS, "", className);
        }
        boolean namesClock = text.contains(CLOCK);
        try {
            return namesClock || text.contains(MKDIR) ? visit(className, original, namesClock) : null;
        } catch (RuntimeException | Error unreadable) {
            if (namesClock) {
                clock.askedBy(className);
            }
            return null;
        }
    }

    private byte @Nullable [] visit(String className, byte[] original, boolean namesClock) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        Caller caller = new Caller(writer, className);
        reader.accept(caller, 0);
        if (caller.usedMkdirs == 0) {
            ignoringMkdir.add(className);
        }
        return namesClock ? writer.toByteArray() : null;
    }

    private boolean isProjects(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL location = source == null ? null : source.getLocation();
        return location != null
                && (location.getPath().endsWith("/") || projectsJars.contains(Disk.lastName(location.getPath())));
    }

    private static final class Caller extends ClassVisitor {
        private final String className;
        private int usedMkdirs;

        Caller(ClassVisitor next, String className) {
            super(Opcodes.ASM9, next);
            this.className = className;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            return new Calls(super.visitMethod(access, name, descriptor, signature, thrown));
        }

        /** The added code has no branch, so the method's frames stay valid. */
        private final class Calls extends MethodVisitor {
            /** True from a call of mkdir until an instruction that could take its result. */
            private boolean afterMkdir;

            Calls(MethodVisitor next) {
                super(Opcodes.ASM9, next);
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (owner.equals("java/lang/System") && name.equals(CLOCK)) {
                    noteClock();
                }
                afterMkdir = name.startsWith(MKDIR) && descriptor.equals("()Z");
                usedMkdirs += afterMkdir ? 1 : 0;
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }

            /** A method reference names the method here, and so does a call in Groovy. */
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                afterMkdir = false;
                if (Arrays.toString(arguments).contains(CLOCK)) {
                    noteClock();
                }
                usedMkdirs += Arrays.toString(arguments).contains(MKDIR) ? 1 : 0;
                super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
            }

            /** Reflection names the method in a string. */
            @Override
            public void visitLdcInsn(Object value) {
                if (CLOCK.equals(value)) {
                    noteClock();
                }
                super.visitLdcInsn(value);
            }

            @Override
            public void visitInsn(int opcode) {
                usedMkdirs -= afterMkdir && opcode == Opcodes.POP ? 1 : 0;
                afterMkdir = false;
                super.visitInsn(opcode);
            }

            @Override
            public void visitJumpInsn(int opcode, Label label) {
                afterMkdir = false;
                super.visitJumpInsn(opcode, label);
            }

            @Override
            public void visitVarInsn(int opcode, int slot) {
                afterMkdir = false;
                super.visitVarInsn(opcode, slot);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                afterMkdir = false;
                super.visitFieldInsn(opcode, owner, name, descriptor);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                super.visitMaxs(stack + 1, locals);
            }

            private void noteClock() {
                super.visitLdcInsn(className);
                super.visitFieldInsn(Opcodes.PUTSTATIC, Relay.NAME, Relay.CLOCK_READER, "Ljava/lang/String;");
            }
        }
    }
}
