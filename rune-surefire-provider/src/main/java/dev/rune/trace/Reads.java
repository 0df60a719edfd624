package dev.rune.trace;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes what a JVM finds in files that it has not made itself. All paths are absolute. */
final class Reads {
    /** The JDK's classes through which a program reads a file. */
    private static final String[] READERS = {"java.io.", "java.nio.", "sun.nio.", "java.util.Scanner"};

    private final Journal journal;

    /** This JVM has made these paths, so nothing at or under them is an input. */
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

    /** True if this JVM made the file. A file that the JVM only made a link to is not its own. */
    boolean isOwn(String path) {
        return isOwnName(path) && (!madeLinks || isOwnName(Disk.real(path)));
    }

    boolean isOwnName(String path) {
        return Disk.isWithin(own, Disk.normal(path));
    }

    /** Notes a look at a file's existence or size. A runner's or logger's look is noted only as a glance. */
    void probe(Access.Kind kind, String path) {
        if (!journal.repeats(kind, Disk.normal(path)) && !isOwn(path)) {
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
        // ".." after a link leads to the parent of the link's target, so the path before it is an input too.
        for (int up = path.indexOf("/../"); up > 0; up = path.indexOf("/../", up + 1)) {
            read(Access.Kind.LINK, path.substring(0, up));
        }
        if (journal.repeats(kind, normal + suffix) || path.indexOf('\0') >= 0) {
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

    /** Notes a read of /proc or /sys as untraceable, apart from /proc/sys/net, which libraries read only to size queues. */
    private void readDevice(Access.Kind kind, String path) {
        if (kind == Access.Kind.CONTENT && !path.startsWith("/dev") && !path.startsWith("/proc/sys/net/")) {
            StackTraceElement reader = new Callers().firstOutside(READERS);
            if (!Callers.isOfJdk(reader) && !Callers.isBystander(reader.getClassName())) {
                journal.add(Access.Kind.OUTSIDE, path, reader.toString());
            }
        }
    }
}
