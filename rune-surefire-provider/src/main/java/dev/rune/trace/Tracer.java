package dev.rune.trace;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records what a JVM reads and writes, by hooks in the JDK's own methods. It lives in a class loader of its own, so that
 * the access it needs to java.lang is not given to tests.
 *
 * <p>Hooks fire in the middle of class loading, so this package uses no lambda and no regular expression.
 */
public final class Tracer implements BiConsumer<String, Object[]> {
    private static final int WARM_UP_RUNS = 20;

    private final Map<String, Hook> hooks = new HashMap<>();
    private final Journal journal = new Journal();
    private final SettingTracer settings = new SettingTracer(journal);
    private final OutsideTracer outside;
    private final ClockTracer clock = new ClockTracer(journal);
    private final CallSites callSites = new CallSites(journal, clock);
    private final FileTracer files;

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one tracer.
    private final ThreadLocal<@Nullable Boolean> busy = new ThreadLocal<>();

    private volatile @Nullable Consumer<byte[]> recipient;
    private volatile @Nullable Class<?> relay;
    private final Instrumentation jvm;

    /** Starts tracing this JVM. Accesses in the runners' own folders are not recorded. */
    public Tracer(Instrumentation jvm, List<File> runnersFolders) throws IOException {
        this.jvm = jvm;
        for (Hook hook : Hook.values()) {
            hooks.put(hook.name(), hook);
        }
        outside = new OutsideTracer(journal);
        files = new FileTracer(journal, callSites, runnersFolders);
        try {
            install();
            checkHooksFire();
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError e) {
            journal.broken("cannot hook this JVM: " + e);
        }
    }

    /** Says that all the names in these class path elements are keyed already, and that their entries count one by one. */
    public void takeAsListed(List<String> elements) {
        for (String element : elements) {
            files.takeAsListed(element);
            callSites.takeAsProjectsOwn(element);
        }
    }

    /** Also records which test class uses what of these classes and of the files. Call after {@link #takeAsListed}. */
    public void recordUses(List<String> classNames) throws ReflectiveOperationException {
        if (journal.isBroken()) {
            return;
        }
        Class<?> defined = Relay.defineForProbes(Uses.MAX_USES);
        Uses uses = new Uses(classNames, files.listed, (boolean[])
                defined.getField(Relay.SEEN).get(null));
        defined.getField(Relay.USES).set(null, uses);
        Probes probes = new Probes(uses, journal);
        jvm.addTransformer(probes, true);
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            String name = type.getName().replace('.', '/');
            if (uses.isProjects(name)) {
                probes.doWithout(name);
            }
        }
        journal.uses = uses;
    }

    /** Has the JIT compile the code that adds probes, by adding them to a copy of this class of the JDK's. */
    public void warmUp(String className) throws IOException {
        busy.set(true);
        try (InputStream in = requireNonNull(ClassLoader.getSystemResourceAsStream(className.concat(".class")))) {
            byte[] bytes = new byte[in.available()];
            new DataInputStream(in).readFully(bytes);
            Uses unused = new Uses(Collections.singleton(className), files.listed, new boolean[Uses.MAX_USES]);
            Probes probes = new Probes(unused, new Journal());
            for (int run = 0; run < WARM_UP_RUNS; run++) {
                probes.transform(null, className, null, null, bytes);
            }
        } finally {
            busy.set(null);
        }
    }

    /** Has each change of a file announced at once, so that a watch does not take it for a save. */
    public void announceWritesIn(File list) throws IOException {
        busy.set(true);
        try {
            journal.announcements = new FileOutputStream(list, true);
        } finally {
            busy.set(null);
        }
    }

    /** Notes that a test or a step has started or finished. */
    public void event(boolean starts, boolean isTest, String id, String testClass) {
        Uses uses = journal.uses;
        if (uses != null && starts) {
            uses.attribution.started(isTest, id, testClass);
        } else if (uses != null) {
            uses.attribution.finished(isTest, id, testClass);
        }
    }

    /** Sets who gets the record after the last shutdown hook. A JVM that is killed hands over no record. */
    public void atExit(Consumer<byte[]> recipient) {
        this.recipient = recipient;
    }

    public void untraced(Runnable work) {
        busy.set(true);
        try {
            work.run();
        } finally {
            busy.set(null);
        }
    }

    @Override
    public void accept(String hookName, Object[] call) {
        if (busy.get() != null) {
            return;
        }
        try {
            busy.set(true);
            Hook hook = requireNonNull(hooks.get(hookName));
            if (hook == Hook.SHUTDOWN_HOOKS_ENDED) {
                handOver();
            } else if (!journal.isBroken()
                    && !settings.on(hook, call)
                    && !clock.on(hook, call)
                    && !files.on(hook, call)) {
                outside.on(hook, call);
            }
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            // A fault of the tracer spoils the record, but must not disturb the test.
            journal.broken(e);
        } finally {
            busy.set(null);
        }
    }

    private void handOver() throws IOException, ReflectiveOperationException {
        Consumer<byte[]> waiting = recipient;
        recipient = null;
        if (waiting != null) {
            Class<?> defined = relay;
            clock.askedBy(
                    defined == null
                            ? null
                            : (String) defined.getField(Relay.CLOCK_READER).get(null));
            clock.finish();
            waiting.accept(journal.encode());
        }
    }

    /** Installs the hooks. The module API is called by reflection, since this jar is compiled for Java 8. */
    private void install() throws ReflectiveOperationException, UnmodifiableClassException {
        Method getModule = Class.class.getMethod("getModule");
        Instrumentation.class
                .getMethod(
                        "redefineModule",
                        getModule.getReturnType(),
                        Set.class,
                        Map.class,
                        Map.class,
                        Set.class,
                        Map.class)
                .invoke(
                        jvm,
                        getModule.invoke(Object.class),
                        Collections.emptySet(),
                        Collections.emptyMap(),
                        Collections.singletonMap("java.lang", Collections.singleton(getModule.invoke(Tracer.class))),
                        Collections.emptySet(),
                        Collections.emptyMap());
        Class<?> relay = Relay.defineForHooks();
        relay.getField(Relay.SINK).set(null, this);
        this.relay = relay;

        // Load this package's classes now, since loading one from inside a hook would fire further hooks.
        new Callers().firstOutsideJdk();
        settings.on(Hook.PROCESS, new Object[0]);
        clock.on(Hook.PROCESS, new Object[0]);
        files.on(Hook.PROCESS, new Object[0]);
        HookInjector injector = new HookInjector(journal);
        jvm.addTransformer(injector, true);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (injector.hooks(type)) {
                loaded.add(type);
            }
        }
        jvm.retransformClasses(loaded.toArray(new Class<?>[0]));
        // A transformer that can retransform comes after JaCoCo's, which must see a class as it is on disk.
        jvm.addTransformer(callSites, true);
    }

    /** Checks the hooks for files and settings. A network check would make the JDK read its settings before Surefire sets them. */
    private void checkHooksFire() throws IOException {
        String name = "/.rune-probe";
        boolean anyThere = new File(name + 1).exists() || Files.exists(Paths.get(name + 2));
        try (InputStream in = new FileInputStream(name + 3)) {
            anyThere |= in.read() >= 0;
        } catch (FileNotFoundException expected) {
            // The file should not exist. Opening it only has to fire the hook.
        }
        anyThere |= System.getProperty(name) != null || System.getenv(name) != null;
        if (anyThere
                || !journal.has(Access.Kind.PROPERTY, name)
                || !journal.has(Access.Kind.VARIABLE, name)
                || !wasProbed(name + 1)
                || !wasProbed(name + 2)
                || !journal.has(Access.Kind.CONTENT, name + 3)) {
            journal.broken("the hooks do not fire");
        }
    }

    private boolean wasProbed(String path) {
        return journal.has(Access.Kind.EXISTENCE, path) || journal.has(Access.Kind.GLANCE, path);
    }
}
