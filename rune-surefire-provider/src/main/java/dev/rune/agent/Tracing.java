package dev.rune.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls this JVM's tracer by reflection, because a class loader of its own keeps the tracer apart from the tests. */
public final class Tracing {
    /** If a folder has the ticket's name plus this suffix, each JVM is traced and leaves its record there. */
    public static final String FOLDER_SUFFIX = "-trace";

    /** This file in the trace folder lists the class path elements whose file names are in the key, one a line. */
    public static final String LISTED_FILE = "listed";

    /** If the trace folder has this file, it lists the project's classes, and the JVM records which test class uses what. */
    public static final String CLASSES_FILE = "classes";

    /** If the trace folder has this file, the JVM adds to it each path that it is about to change, and each process that it starts. */
    public static final String WRITES_FILE = "writes";

    public static final String RECORD_SUFFIX = ".record";

    private static final String WAY_OUT = "Run without rune.cache, rune.impacted and rune.affected.";

    private static @Nullable Tracing ofThisJvm;

    private final Object tracer;
    private volatile @Nullable Method event;

    private Tracing(Object tracer) {
        this.tracer = tracer;
    }

    /** Returns this JVM's tracing, or empty if the agent has not started any. */
    public static synchronized Optional<Tracing> ofThisJvm() {
        return Optional.ofNullable(ofThisJvm);
    }

    static synchronized Tracing start(Instrumentation jvm, File... runnersFolders) throws IOException {
        URL jar = Tracing.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader apart = new URLClassLoader(
                new URL[] {jar}, ClassLoader.getSystemClassLoader().getParent());
        try {
            ofThisJvm = new Tracing(apart.loadClass("dev.rune.trace.Tracer")
                    .getConstructor(Instrumentation.class, List.class)
                    .newInstance(jvm, Arrays.asList(runnersFolders)));
            return ofThisJvm;
        } catch (ReflectiveOperationException e) {
            throw new IOException("Rune cannot start recording. " + WAY_OUT, e);
        }
    }

    static void startIfAsked(Instrumentation jvm, File runnersFolder, File ticket) throws IOException {
        File folder = new File(ticket + FOLDER_SUFFIX);
        if (new File(ticket + LoadedClasses.LIST_SUFFIX).exists()) {
            LoadedClasses.listLater(jvm);
        }
        if (!Standby.begin(jvm, runnersFolder, ticket) && folder.isDirectory()) {
            List<String> listed = Files.readAllLines(new File(folder, LISTED_FILE).toPath(), UTF_8);
            Tracing tracing = start(jvm, runnersFolder, ticket.getParentFile());
            tracing.takeAsListed(listed);
            tracing.recordInto(folder);
        }
    }

    /** Records what the trace folder asks for. */
    void recordInto(File folder) throws IOException {
        atExit(new RecordWriter(folder));
        File writes = new File(folder, WRITES_FILE);
        if (writes.isFile()) {
            call("announceWritesIn", File.class, writes);
        }
        File classes = new File(folder, CLASSES_FILE);
        if (classes.isFile()) {
            recordUses(Files.readAllLines(classes.toPath(), UTF_8));
        }
    }

    void warmUp() {
        call("warmUp", String.class, "java/util/concurrent/ConcurrentHashMap");
    }

    public void takeAsListed(List<String> elements) {
        call("takeAsListed", List.class, elements);
    }

    /** Tells the tracer that a test or a step has started or finished, if it records who uses what. */
    public void event(boolean starts, boolean isTest, String id, String testClass) {
        Method receiver = event;
        try {
            if (receiver != null) {
                receiver.invoke(tracer, starts, isTest, id, testClass);
            }
        } catch (ReflectiveOperationException e) {
            throw failed(e);
        }
    }

    private void recordUses(List<String> classes) {
        call("recordUses", List.class, classes);
        try {
            event = tracer.getClass().getMethod("event", boolean.class, boolean.class, String.class, String.class);
        } catch (ReflectiveOperationException e) {
            throw failed(e);
        }
    }

    public void atExit(Consumer<byte[]> recipient) {
        call("atExit", Consumer.class, recipient);
    }

    public void untraced(Runnable work) {
        call("untraced", Runnable.class, work);
    }

    private void call(String method, Class<?> type, Object argument) {
        try {
            tracer.getClass().getMethod(method, type).invoke(tracer, argument);
        } catch (ReflectiveOperationException e) {
            throw failed(e);
        }
    }

    private static IllegalStateException failed(ReflectiveOperationException cause) {
        return new IllegalStateException("Rune's recording failed. " + WAY_OUT, cause);
    }

    private static final class RecordWriter implements Consumer<byte[]> {
        private final File folder;

        RecordWriter(File folder) {
            this.folder = folder;
        }

        @Override
        public void accept(byte[] record) {
            // If two JVMs pick the same name, one record is lost, and the run is just not cached.
            try (OutputStream out = new FileOutputStream(new File(folder, System.nanoTime() + RECORD_SUFFIX))) {
                out.write(record);

            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
