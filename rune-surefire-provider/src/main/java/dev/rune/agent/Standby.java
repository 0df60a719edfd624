package dev.rune.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.tuning.JitTuning;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A test JVM that is started before its tests are known. It loads the libraries' classes without initialising any, and
 * waits for its ticket. Each of its files has the ticket's name plus a suffix.
 */
public final class Standby {
    /** This file has Rune's folder, the path of a list of classes to load, and the listed class path elements. */
    public static final String ORDERS_SUFFIX = "-standby";

    /** Maven keeps this file locked while the JVM is to wait. The lock also goes if Maven's process does. */
    public static final String HOLD_SUFFIX = "-hold";

    /** The JVM makes this file once it has read all that Surefire gives it. */
    public static final String READY_SUFFIX = "-ready";

    private static final int CLASSES_BETWEEN_LOOKS = 8;

    private static @Nullable Standby ofThisJvm;

    private final Instrumentation jvm;
    private final Tracing tracing;
    private final File ticket;
    private final File classList;

    private Standby(Instrumentation jvm, Tracing tracing, File ticket, File classList) {
        this.jvm = jvm;
        this.tracing = tracing;
        this.ticket = ticket;
        this.classList = classList;
    }

    /** Returns false unless this JVM is to stand by. */
    static synchronized boolean begin(Instrumentation jvm, File runnersFolder, File ticket) throws IOException {
        File file = new File(ticket + ORDERS_SUFFIX);
        if (!file.exists()) {
            return false;
        }
        List<String> orders = Files.readAllLines(file.toPath(), UTF_8);
        Tracing tracing = Tracing.start(jvm, runnersFolder, new File(orders.get(0)));
        tracing.takeAsListed(orders.subList(2, orders.size()));
        ofThisJvm = new Standby(jvm, tracing, ticket, new File(orders.get(1)));
        return true;
    }

    /** Waits if this JVM stands by. Returns false if it is to end without running a test. */
    public static synchronized boolean awaitTicket() throws IOException {
        return ofThisJvm == null || ofThisJvm.await();
    }

    private boolean await() throws IOException {
        try (FileChannel hold = FileChannel.open(new File(ticket + HOLD_SUFFIX).toPath())) {
            new FileOutputStream(ticket + READY_SUFFIX).close();

            tracing.warmUp();
            JitTuning.start().ifPresent(tuning -> tuning.turn(false));
            if (!loadUntilReleased(hold)) {
                hold.lock(0, Long.MAX_VALUE, true);
            }
        }
        File folder = new File(ticket + Tracing.FOLDER_SUFFIX);
        if (!ticket.exists() || hasLoadedAny(Tracing.projectClasses(folder))) {
            return false;
        }
        tracing.recordInto(folder, jvm);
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

    /** A library may refer to a class of the project's, or the project may now have a class of a library's name. */
    private boolean hasLoadedAny(Set<String> projectClasses) {
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (projectClasses.contains(type.getName().replace('.', '/'))) {
                return true;
            }
        }
        return false;
    }

    /** Lists the classes that this JVM has loaded from libraries and the JDK, for one that will stand by. */
    static void listLoaded(Instrumentation jvm, Set<String> projectClasses, File list) throws IOException {
        List<String> names = new ArrayList<>();
        ClassLoader system = ClassLoader.getSystemClassLoader();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            String name = type.getName();
            ClassLoader loader = type.getClassLoader();
            if ((loader == null || loader == system || loader == system.getParent())
                    && !type.isArray()
                    && name.indexOf('/') < 0
                    && !projectClasses.contains(name.replace('.', '/'))) {
                // The test framework comes first, as every run needs it.
                names.add(
                        name.matches("(org\\.(junit|testng|apache\\.maven)|dev\\.rune)\\..*") ? 0 : names.size(), name);
            }
        }
        Files.write(list.toPath(), names, UTF_8);
    }
}
