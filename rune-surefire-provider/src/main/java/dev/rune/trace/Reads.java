package dev.rune.trace;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes what a JVM finds in files that it has not made itself. All paths are absolute. */
final class Reads {
    /** The JDK's classes through which a program reads a file. */
    private static final String[] READERS = {"java.io.", "java.nio.", "sun.nio.", "java.util.Scanner"};

    private final Journal journal;

    /** What this JVM has made, with all that is in it. */
    private final Set<String> own = ConcurrentHashMap.newKeySet();

    private volatile boolean madeLinks;

    Reads(Journal journal) {
        this.journal = journal;
    }

    void takeAsOwn(String path) {
        own.add(Disk.normal(path));
    }

    void madeLink() {
        madeLinks = true;
    }

    /** False for what lies behind a link that the JVM has made. */
    boolean isOwn(String path) {
        return isOwnName(path) && (!madeLinks || isOwnName(Disk.real(path)));
    }

    boolean isOwnName(String path) {
        return Disk.isWithin(own, Disk.normal(path));
    }

    /** Notes an existence or a size, which may matter less when a runner or a logger asks. */
    void probe(Access.Kind kind, String path) {
        if (!journal.has(kind, Disk.normal(path)) && !isOwn(path)) {
            Callers callers = new Callers();
            if (!callers.isEnsuringFolders()) {
                read(callers.isForBystander() ? Access.Kind.GLANCE : kind, path);
            }
        }
    }

    void read(Access.Kind kind, String path) {
        read(kind, path, "");
    }

    /** Notes where a link leads as well as the link, since either can change. */
    void read(Access.Kind kind, String path, String suffix) {
        String normal = Disk.normal(path);
        // The parent of a link is that of its target, which the normal form does not show.
        for (int up = path.indexOf("/../"); up > 0; up = path.indexOf("/../", up + 1)) {
            read(Access.Kind.LINK, path.substring(0, up));
        }
        if (journal.has(kind, normal + suffix) || path.indexOf('\0') >= 0) {
            return;
        }
        if (Disk.isDevice(normal)) {
            readDevice(kind, normal);
            return;
        }
        boolean isOwn = isOwnName(normal);
        if (!isOwn) {
            journal.add(kind, normal + suffix, Access.detail(kind, normal));
        }
        if ((!isOwn || madeLinks) && Disk.has(path)) {
            String real = Disk.real(path);
            if (!real.equals(normal) && !isOwnName(real) && !Disk.isDevice(real)) {
                journal.add(kind, real + suffix, Access.detail(kind, real));
            }
        }
    }

    /** The machine's state can't be compared later. Network libraries read the kernel's limits only to size queues. */
    private void readDevice(Access.Kind kind, String path) {
        if (kind == Access.Kind.CONTENT && !path.startsWith("/dev") && !path.startsWith("/proc/sys/net/")) {
            StackTraceElement reader = new Callers().firstOutside(READERS);
            if (!Callers.isOfJdk(reader) && !Callers.isBystander(reader.getClassName())) {
                journal.add(Access.Kind.OUTSIDE, path, reader.toString());
            }
        }
    }
}
