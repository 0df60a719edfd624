package dev.rune.agent;

import dev.rune.option.Arguments;
import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Passes an agent on to the JVMs that this one starts. JAVA_TOOL_OPTIONS makes a JVM print a line that a test may not
 * expect, so that variable is used only for programs other than java itself, such as scripts.
 */
public final class ChildJvms implements ClassFileTransformer {
    private static final String VARIABLE = "JAVA_TOOL_OPTIONS";
    private static volatile String agent = "";

    private ChildJvms() {}

    static void giveAgent(String option, Instrumentation jvm)
            throws ClassNotFoundException, UnmodifiableClassException {
        agent = option;
        jvm.addTransformer(new ChildJvms(), true);
        jvm.retransformClasses(Class.forName("java.lang.ProcessImpl", false, null));
    }

    /** The JDK calls this before it starts a process, and uses the returned pair. An inherited environment is null. */
    public static Object[] adapt(String[] command, @Nullable Map<String, String> environment) {
        if (new File(command[0]).getName().matches("javaw?(\\.exe)?")) {
            List<String> longer = new ArrayList<>(Arrays.asList(command));
            longer.add(1, agent);
            return new Object[] {longer.toArray(new String[0]), environment};
        }
        // ProcessImpl accepts only the JDK's own class of environment map.
        Map<String, String> changed = new ProcessBuilder().environment();
        if (environment != null) {
            changed.clear();
            changed.putAll(environment);
        }
        changed.put(VARIABLE, (changed.getOrDefault(VARIABLE, "") + " " + Arguments.quoted(agent)).trim());
        return new Object[] {command, changed};
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (!"java/lang/ProcessImpl".equals(name)) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String type, String generic, String[] thrown) {
                        MethodVisitor code = super.visitMethod(access, method, type, generic, thrown);
                        return method.equals("start") && type.startsWith("([Ljava/lang/String;Ljava/util/Map;")
                                ? new Prologue(code)
                                : code;
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** Calls {@link #adapt} by reflection, as the JDK's classes can't see this one. */
    private static final class Prologue extends MethodVisitor {
        private static final List<Class<?>> PARAMETERS = Arrays.asList(String[].class, Map.class);

        Prologue(MethodVisitor code) {
            super(Opcodes.ASM9, code);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    "java/lang/ClassLoader",
                    "getSystemClassLoader",
                    "()Ljava/lang/ClassLoader;",
                    false);
            visitLdcInsn(ChildJvms.class.getName());
            call("java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
            visitLdcInsn("adapt");
            pushPair(Class.class);
            call("java/lang/Class", "getMethod", "(Ljava/lang/String;[Ljava/lang/Class;)Ljava/lang/reflect/Method;");
            visitInsn(Opcodes.ACONST_NULL);
            pushPair(Object.class);
            call("java/lang/reflect/Method", "invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
            visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/Object;");
            for (int i = 0; i < PARAMETERS.size(); i++) {
                visitInsn(Opcodes.DUP);
                visitInsn(Opcodes.ICONST_0 + i);
                visitInsn(Opcodes.AALOAD);
                visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(PARAMETERS.get(i)));
                visitVarInsn(Opcodes.ASTORE, i);
            }
            visitInsn(Opcodes.POP);
        }

        /** Pushes an array of the two parameters' classes, or of their values. */
        private void pushPair(Class<?> element) {
            visitInsn(Opcodes.ICONST_2);
            visitTypeInsn(Opcodes.ANEWARRAY, Type.getInternalName(element));
            for (int i = 0; i < PARAMETERS.size(); i++) {
                visitInsn(Opcodes.DUP);
                visitInsn(Opcodes.ICONST_0 + i);
                if (element == Class.class) {
                    visitLdcInsn(Type.getType(PARAMETERS.get(i)));
                } else {
                    visitVarInsn(Opcodes.ALOAD, i);
                }
                visitInsn(Opcodes.AASTORE);
            }
        }

        private void call(String owner, String method, String type) {
            visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, method, type, false);
        }
    }
}
