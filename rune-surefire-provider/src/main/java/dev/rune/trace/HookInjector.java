package dev.rune.trace;

import static java.util.Objects.requireNonNull;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the calls to the tracer into the hooked methods. Each passes its receiver, if it has one, and its arguments. */
final class HookInjector implements ClassFileTransformer {

    private final Map<String, List<Hook>> hooksByOwner = new HashMap<>();
    private final Journal journal;

    HookInjector(Journal journal) {
        this.journal = journal;
        for (Hook hook : Hook.values()) {
            hooksByOwner.putIfAbsent(hook.owner, new ArrayList<>());
            requireNonNull(hooksByOwner.get(hook.owner)).add(hook);
        }
    }

    boolean hooks(Class<?> type) {
        return hooksByOwner.containsKey(type.getName().replace('.', '/'));
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        List<Hook> hooks = hooksByOwner.get(name);
        if (hooks == null) {
            return null;
        }
        try {
            ClassReader reader = new ClassReader(original);
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            HookedClass hooked = new HookedClass(writer, hooks);
            reader.accept(hooked, 0);
            hooked.checkAllFound();
            return writer.toByteArray();
        } catch (RuntimeException | Error e) {
            // The JVM would swallow this exception and run the class unhooked, so the record is marked as broken.
            journal.broken("cannot hook " + name + ": " + e);
            return null;
        }
    }

    private static final class HookedClass extends ClassVisitor {
        private final List<Hook> hooks;
        private final Set<String> found = new HashSet<>();

        HookedClass(ClassVisitor next, List<Hook> hooks) {
            super(Opcodes.ASM9, next);
            this.hooks = hooks;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            if ((access & (Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_BRIDGE)) != 0) {
                return next;
            }
            for (Hook hook : hooks) {
                for (String method : hook.methods()) {
                    if ((name + descriptor).startsWith(method.replace("?", ""))) {
                        found.add(method);
                        return new HookedMethod(next, hook, (access & Opcodes.ACC_STATIC) != 0, descriptor);
                    }
                }
            }
            return next;
        }

        void checkAllFound() {
            for (Hook hook : hooks) {
                for (String method : hook.methods()) {
                    if (!method.startsWith("?") && !found.contains(method)) {
                        throw new IllegalStateException("it has no method " + method);
                    }
                }
            }
        }
    }

    /** The added code has no branch, so the method's frames stay valid. */
    private static final class HookedMethod extends MethodVisitor {
        private final Hook hook;
        private final boolean isStatic;
        private final List<Type> arguments = new ArrayList<>();

        HookedMethod(MethodVisitor next, Hook hook, boolean isStatic, String descriptor) {
            super(Opcodes.ASM9, next);
            this.hook = hook;
            this.isStatic = isStatic;
            if (!isStatic) {
                arguments.add(Type.getObjectType(hook.owner));
            }
            if (!hook.firesAtReturn()) {
                arguments.addAll(Arrays.asList(Type.getArgumentTypes(descriptor)));
            }
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (!hook.firesAtReturn()) {
                pushArguments();
                callSink();
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (hook.firesAtReturn() && (opcode == Opcodes.RETURN || opcode == Opcodes.ARETURN)) {
                if (isStatic && opcode == Opcodes.ARETURN) {
                    pushResult();
                } else {
                    pushArguments();
                }
                callSink();
            }
            super.visitInsn(opcode);
        }

        private void pushArguments() {
            pushArray(arguments.size());
            int slot = 0;
            for (int i = 0; i < arguments.size(); i++) {
                Type type = arguments.get(i);
                mv.visitInsn(Opcodes.DUP);
                mv.visitIntInsn(Opcodes.BIPUSH, i);
                mv.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
                if (type.getSort() < Type.ARRAY) {
                    String box = type.getSort() == Type.LONG ? "Long" : "Integer";
                    String descriptor = (type.getSort() == Type.LONG ? "(J)" : "(I)") + "Ljava/lang/" + box + ";";
                    mv.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/" + box, "valueOf", descriptor, false);
                } else if (i == 0 && hook.owner.equals("java/io/File")) {
                    // The field is read directly, because a test's spy would count a call of getPath.
                    mv.visitFieldInsn(Opcodes.GETFIELD, hook.owner, "path", "Ljava/lang/String;");
                } else if (i == 0 && hook.owner.startsWith(Hook.Owners.VIEWS)) {
                    mv.visitFieldInsn(Opcodes.GETFIELD, hook.owner, "file", "Lsun/nio/fs/UnixPath;");
                }
                mv.visitInsn(Opcodes.AASTORE);
                slot += type.getSize();
            }
        }

        private void pushResult() {
            mv.visitInsn(Opcodes.DUP);
            pushArray(1);
            mv.visitInsn(Opcodes.DUP_X1);
            mv.visitInsn(Opcodes.SWAP);
            mv.visitInsn(Opcodes.ICONST_0);
            mv.visitInsn(Opcodes.SWAP);
            mv.visitInsn(Opcodes.AASTORE);
        }

        private void pushArray(int length) {
            mv.visitIntInsn(Opcodes.BIPUSH, length);
            mv.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
        }

        private void callSink() {
            mv.visitFieldInsn(Opcodes.GETSTATIC, Relay.NAME, Relay.SINK, "L" + Relay.SINK_TYPE + ";");
            mv.visitInsn(Opcodes.SWAP);
            mv.visitLdcInsn(hook.name());
            mv.visitInsn(Opcodes.SWAP);
            mv.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE,
                    Relay.SINK_TYPE,
                    "accept",
                    "(Ljava/lang/Object;Ljava/lang/Object;)V",
                    true);
        }
    }
}
