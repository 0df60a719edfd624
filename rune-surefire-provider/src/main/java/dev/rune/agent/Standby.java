package dev.rune.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.tuning.JitTuning;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test JVM that is started before its tests are known. It loads the libraries' classes without initialising any, and
 * waits for its ticket. Each of its files has the ticket's name plus a suffix.
 */
public final class Standby {
    /**
     * This file has Rune's folder if the JVM is to be traced and else an empty line, the path of a list of classes to
     * load, and the project's elements of the class path.
     */
    public static final String ORDERS_SUFFIX = "-standby";

    /** Maven keeps this file locked while the JVM is to wait. The lock also goes if Maven's process does. */
    public static final String HOLD_SUFFIX = "-hold";

    /** The JVM makes this file once it has read all that Surefire gives it. */
    public static final String READY_SUFFIX = "-ready";

    private static final int CLASSES_BETWEEN_LOOKS = 8;

    private static @Nullable Standby ofThisJvm;

    private final Instrumentation jvm;
    private final @Nullable Tracing tracing;
    private final File ticket;
    private final File classList;
    private final List<String> projectElements;

    /** It is a subclass because JDK 19 to 23 guard a plain PrintStream with a lock that no one else can take. */
    private final PrintStream output = new PrintStream(System.out) {};

    private Standby(Instrumentation jvm, File runnersFolder, File ticket, List<String> orders) throws IOException {
        this.jvm = jvm;
        this.ticket = ticket;
        classList = new File(orders.get(1));
        projectElements = orders.subList(2, orders.size());
        tracing = orders.get(0).isEmpty() ? null : Tracing.start(jvm, runnersFolder, new File(orders.get(0)));
        if (tracing != null) {
            tracing.takeAsListed(projectElements);
        }
        System.setOut(output);
    }

    /** Returns false unless this JVM is to stand by. */
    static synchronized boolean begin(Instrumentation jvm, File runnersFolder, File ticket) throws IOException {
        File file = new File(ticket + ORDERS_SUFFIX);
        if (file.exists()) {
            ofThisJvm = new Standby(jvm, runnersFolder, ticket, Files.readAllLines(file.toPath(), UTF_8));
        }
        return ofThisJvm != null;
    }

    /** Waits if this JVM stands by. Returns false if it is to end without running a test. */
    public static synchronized boolean awaitTicket() throws IOException {
        return ofThisJvm == null || ofThisJvm.await();
    }

    private boolean await() throws IOException {
        try (FileChannel hold = FileChannel.open(new File(ticket + HOLD_SUFFIX).toPath())) {
            new FileOutputStream(ticket + READY_SUFFIX).close();
            if (tracing != null) {
                tracing.warmUp();
            }
            JitTuning.start().ifPresent(tuning -> tuning.turn(false));
            if (!loadUntilReleased(hold)) {
                // Surefire flushes this stream ten times a second, and now waits instead.
                synchronized (output) {
                    hold.lock(0, Long.MAX_VALUE, true);
                }
            }
        }
        if (!ticket.exists() || LoadedClasses.anyIn(jvm, projectElements)) {
            return false;
        }
        if (tracing != null) {
            tracing.recordInto(new File(ticket + Tracing.FOLDER_SUFFIX));
        }
        return true;
    }

    private boolean loadUntilReleased(FileChannel hold) throws IOException {
        int count = 0;
        for (String name : Files.readAllLines(classList.toPath(), UTF_8)) {
            if (count++ % CLASSES_BETWEEN_LOOKS == 0 && hold.tryLock(0, Long.MAX_VALUE, true) != null) {
                return true;
            }
            try {
                // Asking for the constructors has the JVM verify the class, which costs as much as loading it.
                requireNonNull(Class.forName(name, false, ClassLoader.getSystemClassLoader())
                        .getDeclaredConstructors());
            } catch (ClassNotFoundException | LinkageError generatedOrOptional) {
                // A test that needs the class meets the same fault.
            }
        }
        return false;
    }
}
