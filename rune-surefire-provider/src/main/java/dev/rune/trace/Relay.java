package dev.rune.trace;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes the classes that hooks and probes call. They are in java.lang, so that every class can see them without a change to the boot class path. */
final class Relay {
    static final String NAME = "java/lang/RuneTracer";

    /** This field holds the receiver of the hooks' calls. */
    static final String SINK = "sink";

    static final String SINK_TYPE = "java/util/function/BiConsumer";

    /** This field holds the name of a class that has read the clock. */
    static final String CLOCK_READER = "clockReader";

    static final String FOR_PROBES = "java/lang/RuneProbes";

    /** This method passes a number to the field {@link #USES}, unless the array {@link #SEEN} has it set. */
    static final String PROBE = "probe";

    static final String USES = "uses";
    static final String SEEN = "seen";

    private static final String USES_TYPE = "java/util/function/IntConsumer";
    private static final int SHARED = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private Relay() {}

    static Class<?> defineForHooks() throws ReflectiveOperationException {
        ClassWriter relay = start(NAME);
        relay.visitField(SHARED, SINK, "L" + SINK_TYPE + ";", null, null);
        relay.visitField(SHARED, CLOCK_READER, "Ljava/lang/String;", null, null);
        return define(relay);
    }

    /** The array is a constant, so that the JIT makes one load of a probe. */
    static Class<?> defineForProbes(int flags) throws ReflectiveOperationException {
        ClassWriter relay = start(FOR_PROBES);
        relay.visitField(SHARED, USES, "L" + USES_TYPE + ";", null, null);
        relay.visitField(SHARED | Opcodes.ACC_FINAL, SEEN, "[Z", null, null);

        MethodVisitor initialiser = relay.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        initialiser.visitLdcInsn(flags);
        initialiser.visitIntInsn(Opcodes.NEWARRAY, Opcodes.T_BOOLEAN);
        initialiser.visitFieldInsn(Opcodes.PUTSTATIC, FOR_PROBES, SEEN, "[Z");
        initialiser.visitInsn(Opcodes.RETURN);
        initialiser.visitMaxs(0, 0);

        MethodVisitor probe = relay.visitMethod(SHARED, PROBE, "(I)V", null, null);
        probe.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true);
        Label end = new Label();
        probe.visitFieldInsn(Opcodes.GETSTATIC, FOR_PROBES, SEEN, "[Z");
        probe.visitVarInsn(Opcodes.ILOAD, 0);
        probe.visitInsn(Opcodes.BALOAD);
        probe.visitJumpInsn(Opcodes.IFNE, end);
        probe.visitVarInsn(Opcodes.ILOAD, 0);
        probe.visitMethodInsn(Opcodes.INVOKESTATIC, FOR_PROBES, "report", "(I)V", false);
        probe.visitLabel(end);
        probe.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        probe.visitInsn(Opcodes.RETURN);
        probe.visitMaxs(0, 0);

        // A copy of the tracer's code in every method would keep the JIT from inlining the project's own.
        MethodVisitor report = relay.visitMethod(Opcodes.ACC_STATIC, "report", "(I)V", null, null);
        report.visitAnnotation("Ljdk/internal/vm/annotation/DontInline;", true);
        report.visitFieldInsn(Opcodes.GETSTATIC, FOR_PROBES, USES, "L" + USES_TYPE + ";");
        report.visitVarInsn(Opcodes.ILOAD, 0);
        report.visitMethodInsn(Opcodes.INVOKEINTERFACE, USES_TYPE, "accept", "(I)V", true);
        report.visitInsn(Opcodes.RETURN);
        report.visitMaxs(0, 0);
        return define(relay);
    }

    private static ClassWriter start(String name) {
        ClassWriter relay = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        relay.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
        return relay;
    }

    /** The package must have been opened to the tracer. The calls are by reflection, since this jar is compiled for Java 8. */
    private static Class<?> define(ClassWriter relay) throws ReflectiveOperationException {
        Object inJavaLang = MethodHandles.class
                .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                .invoke(null, Object.class, MethodHandles.lookup());
        return (Class<?>) MethodHandles.Lookup.class
                .getMethod("defineClass", byte[].class)
                .invoke(inJavaLang, (Object) relay.toByteArray());
    }
}
