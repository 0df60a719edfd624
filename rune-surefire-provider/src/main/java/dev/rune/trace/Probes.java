package dev.rune.trace;

import dev.rune.trace.use.Use;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Puts a probe at the start of each of the project's methods. A probe is one call of the relay class, with no branch, so
 * frames stay valid and reflection finds no new member.
 */
final class Probes implements ClassFileTransformer {
    private final Uses uses;
    private final Journal journal;

    Probes(Uses uses, Journal journal) {
        this.uses = uses;
        this.journal = journal;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        if (name == null || !uses.isProjects(name)) {
            return null;
        }
        try {
            uses.attribution.loaded(uses.numberOf(Use.Kind.CLASS, name, ""));
            return withProbes(name, original);
        } catch (RuntimeException | Error e) {
            journal.broken(e);
            return null;
        }
    }

    /** Makes any change to a class count for all later tests, since it has no probes. */
    void doWithout(String className) {
        uses.attribution.usedForGood(uses.numberOf(Use.Kind.BYTES, className, ""));
    }

    private byte @Nullable [] withProbes(String className, byte[] original) {
        try {
            ClassReader reader = new ClassReader(original);
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(new ProbedClass(writer, className), 0);
            return writer.toByteArray();
        } catch (IndexOutOfBoundsException | IllegalArgumentException tooLargeOrTooNew) {
            doWithout(className);
            return null;
        }
    }

    private final class ProbedClass extends ClassVisitor {
        private final String className;

        ProbedClass(ClassVisitor next, String className) {
            super(Opcodes.ASM9, next);
            this.className = className;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            // JaCoCo calls its own method from every other.
            return name.equals("$jacocoInit") ? next : new ProbedMethod(next, className, name + descriptor);
        }
    }

    private final class ProbedMethod extends MethodVisitor {
        private final String className;
        private final String method;
        private final boolean isInitialiser;

        ProbedMethod(MethodVisitor next, String className, String method) {
            super(Opcodes.ASM9, next);
            this.className = className;
            this.method = method;
            isInitialiser = method.startsWith("<clinit>");
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (isInitialiser) {
                probe(Use.Kind.CLASS, className, "");
                probe(Use.Kind.INITIALISER_START, className, "");
            }
            probe(Use.Kind.METHOD, className, method);
        }

        @Override
        public void visitInsn(int opcode) {
            if (isInitialiser && opcode == Opcodes.RETURN) {
                probe(Use.Kind.INITIALISER_END, className, "");
            }
            super.visitInsn(opcode);
        }

        /** A field with a dollar in its name is a compiler's or an agent's own. */
        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            if (opcode == Opcodes.PUTSTATIC
                    && Type.getType(descriptor).getSort() >= Type.ARRAY
                    && !name.contains("$")
                    && uses.isProjects(owner)
                    && !(isInitialiser && owner.equals(className))) {
                probe(Use.Kind.STATIC_STORE, owner, className + method + name);
            }
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + 1, locals);
        }

        private void probe(Use.Kind kind, String subject, String detail) {
            super.visitLdcInsn(uses.numberOf(kind, subject, detail));
            super.visitMethodInsn(Opcodes.INVOKESTATIC, Relay.FOR_PROBES, Relay.PROBE, "(I)V", false);
        }
    }
}
