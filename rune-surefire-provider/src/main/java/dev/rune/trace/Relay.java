package dev.rune.trace;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes the class that hooks and probes call. It is in java.lang, so that every class can see it without a change to the boot class path. */
final class Relay {
    static final String NAME = "java/lang/RuneTracer";

    /** This field holds the receiver of the hooks' calls. */
    static final String SINK = "sink";

    static final String SINK_TYPE = "java/util/function/BiConsumer";

    /** This field holds the name of a class that has read the clock. */
    static final String CLOCK_READER = "clockReader";

    /** This method passes a number to the field {@link #USES}, unless the array {@link #SEEN} has it set. */
    static final String PROBE = "probe";

    static final String USES = "uses";
    static final String SEEN = "seen";

    private static final String USES_TYPE = "java/util/function/IntConsumer";
    private static final int SHARED = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private Relay() {}

    static byte[] classFile() {
        ClassWriter relay = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        relay.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/lang/Object", null);
        relay.visitField(SHARED, SINK, "L" + SINK_TYPE + ";", null, null);
        relay.visitField(SHARED, CLOCK_READER, "Ljava/lang/String;", null, null);
        relay.visitField(SHARED, USES, "L" + USES_TYPE + ";", null, null);
        relay.visitField(SHARED, SEEN, "[Z", null, null);

        MethodVisitor probe = relay.visitMethod(SHARED, PROBE, "(I)V", null, null);
        Label end = new Label();
        probe.visitFieldInsn(Opcodes.GETSTATIC, NAME, SEEN, "[Z");
        probe.visitVarInsn(Opcodes.ILOAD, 0);
        probe.visitInsn(Opcodes.BALOAD);
        probe.visitJumpInsn(Opcodes.IFNE, end);
        probe.visitFieldInsn(Opcodes.GETSTATIC, NAME, USES, "L" + USES_TYPE + ";");
        probe.visitVarInsn(Opcodes.ILOAD, 0);
        probe.visitMethodInsn(Opcodes.INVOKEINTERFACE, USES_TYPE, "accept", "(I)V", true);
        probe.visitLabel(end);
        probe.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        probe.visitInsn(Opcodes.RETURN);
        probe.visitMaxs(0, 0);
        return relay.toByteArray();
    }
}
