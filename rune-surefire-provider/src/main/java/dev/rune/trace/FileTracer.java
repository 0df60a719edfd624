package dev.rune.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Turns the hooked calls on files into reads and writes. */
final class FileTracer {
    private static final int RANDOM_ACCESS_WRITING = 0x2;

    /** These JDK classes only pass an attribute on to their caller, so the caller is its real user. */
    private static final String[] ACCESSORS = {"java.io.File", "java.nio.file.Files", "sun.nio.fs."};

    /** These JDK classes use attributes only to tell if two files are one, or if what they loaded is still fresh. */
    private static final String[] BOOKKEEPERS = {
        "java.util.zip.", "java.util.jar.", "java.nio.file.FileTreeWalker", "jdk.internal.", "sun.security."
    };

    private final Journal journal;
    private final Reads reads;
    private final Writes writes;
    private final String workingFolder = new File("").getAbsolutePath();

    /** The key already has the file names in these folders and archives of the class path. */
    final Set<String> listed = ConcurrentHashMap.newKeySet();

    private final Map<Object, String> pathOfAttributes = Collections.synchronizedMap(new WeakHashMap<>());

    FileTracer(Journal journal, CallSites callSites, List<File> runnersFolders) throws IOException {
        this.journal = journal;
        reads = new Reads(journal);
        writes = new Writes(journal, reads, callSites);
        for (File folder : runnersFolders) {
            reads.takeAsOwn(folder.getAbsolutePath());
            reads.takeAsOwn(folder.getCanonicalPath());
        }
        if (!Disk.real("/proc/self/cwd").equals(Disk.real(workingFolder))) {
            journal.broken("user.dir is not the JVM's working directory");
        }
    }

    void takeAsListed(String element) {
        listed.add(absolute(element));
        listed.add(Disk.real(absolute(element)));
    }

    /** Returns false if the hook is not about files. */
    boolean on(Hook hook, Object[] given) throws ReflectiveOperationException {
        Object[] call = hook.owner.endsWith("Dispatcher") ? withPaths(given) : given;
        return onRead(hook, call) || onChange(hook, call);
    }

    private boolean onRead(Hook hook, Object[] call) throws ReflectiveOperationException {
        switch (hook) {
            case FILE_PROBE:
            case PATH_PROBE:
                probed(absolute(call[0]), call);
                return true;
            case FILE_SIZE:
                measured(absolute(call[0]));
                return true;
            case ATTRIBUTE_SIZE:
                // A walk fetches every file's attributes but uses few, so only a call of the getter is recorded.
                measured(pathOfAttributes.get(call[0]));
                return true;
            case FILE_TIME:
                reads.probe(Access.Kind.EXISTENCE, absolute(call[0]));
                askedForAttribute(absolute(call[0]));
                return true;
            case ATTRIBUTE:
                askedForAttribute(pathOfAttributes.get(call[0]));
                return true;
            case PATH_LINK:
                reads.probe(Access.Kind.EXISTENCE, absolute(call[0]));
                reads.read(Access.Kind.LINK, absolute(call[0]));
                return true;
            case FILE_LINK:
                reads.read(Access.Kind.LINK, absolute(call[0]));
                return true;
            case SAME_FILE:
                reads.read(Access.Kind.LINK, absolute(call[1]));
                reads.read(Access.Kind.LINK, absolute(call[2]));
                return true;
            case EXTENDED_ATTRIBUTE:
                journal.add(
                        Access.Kind.OUTSIDE,
                        "native:xattr",
                        new Callers().firstOutsideJdk().toString());
                return true;
            case FILE_LIST:
            case PATH_LIST:
                reads.read(Access.Kind.CONTENT, absolute(call[0]));
                return true;
            case STREAM_READ:
                reads.read(Access.Kind.CONTENT, absolute(call[1]));
                return true;
            case ZIP_ENTRY:
                readEntry((ZipFile) call[0], (ZipEntry) call[1]);
                return true;
            case ZIP_ENTRY_DETAIL:
            case ZIP_COMMENT:
                if (!journal.has(Access.Kind.ENTRY_DETAILS, "")
                        && isOfUse(new Callers(), "java.util.zip.ZipEntry", "java.util.zip.ZipFile")) {
                    journal.add(Access.Kind.ENTRY_DETAILS, "", "");
                }
                return true;
            default:
                return false;
        }
    }

    private boolean onChange(Hook hook, Object[] call) {
        switch (hook) {
            case STREAM_WRITE:
                writes.opened(
                        absolute(call[1]),
                        Writes.WRITING | Writes.CREATE | (call[2].equals(1) ? Writes.APPEND : Writes.TRUNCATE));
                return true;
            case RANDOM_ACCESS:
                openedAtRandom(absolute(call[1]), ((Integer) call[2] & RANDOM_ACCESS_WRITING) != 0);
                return true;
            case PATH_OPEN:
                writes.opened(absolute(call[0]), (Integer) call[1]);
                return true;
            case FILE_CREATE:
            case PATH_CREATE:
                writes.created(absolute(call[0]));
                return true;
            case FILE_MKDIR:
                writes.madeFolder(absolute(call[0]));
                return true;
            case FILE_MKDIRS:
                writes.madeFolders(absolute(call[0]));
                return true;
            case PATH_ENSURE:
                if (call[0] != null && call[0].getClass().getName().equals("sun.nio.fs.UnixPath")) {
                    writes.ensured(absolute(call[0]));
                }
                return true;
            case TEMP_FILE_CREATED:
                writes.made(Access.Kind.TEMPORARY, absolute(call[0]));
                return true;
            case FILE_TOUCH:
            case PATH_TIMES:
            case PATH_OWNERSHIP:
                writes.touched(absolute(call[0]));
                return true;
            case FILE_DELETE:
            case PATH_DELETE:
                writes.deleted(absolute(call[0]));
                return true;
            case FILE_RENAME:
            case PATH_RENAME:
                writes.renamed(absolute(call[0]), absolute(call[1]));
                return true;
            case HARD_LINK:
                reads.read(Access.Kind.CONTENT, absolute(call[0]));
                writes.created(absolute(call[1]));
                return true;
            case SYMBOLIC_LINK:
                reads.madeLink();
                writes.created(absolute(call[1]));
                return true;
            default:
                return false;
        }
    }

    private void probed(String path, Object[] call) {
        if (call.length == 1 && isListedClass(path)) {
            journal.lookedForClass(path);
            return;
        }
        reads.probe(Access.Kind.EXISTENCE, path);
        Object last = call[call.length - 1];
        if (last != null && last.getClass().getName().endsWith("FileAttributes")) {
            pathOfAttributes.put(last, path);
        }
    }

    private void measured(@Nullable String path) {
        if (path != null && isListedClass(path)) {
            reads.read(Access.Kind.SIZE, path);
        } else if (path != null) {
            reads.probe(Access.Kind.SIZE, path);
        }
    }

    private boolean isListedClass(String path) {
        return path.endsWith(".class") && Disk.isWithin(listed, path);
    }

    private void askedForAttribute(@Nullable String path) {
        if (path == null || reads.isOwn(path)) {
            return;
        }
        Callers callers = new Callers();
        String attribute = attributeOf(callers.hooked().getMethodName());
        // Inside the JDK's file system, only the permissions and time that a copy carries over can affect a test.
        boolean isInternal = Callers.isIn(
                callers.firstOutside("sun.nio.fs.UnixFileAttributes"),
                "sun.nio.fs.UnixCopyFile",
                "sun.nio.fs.UnixFileSystem");
        boolean isCopied = attribute.equals("mode") || attribute.equals("lastModifiedTime");
        if ((!isInternal || isCopied)
                && !callers.includes("sun.net.www.protocol.file.", "getContentLengthLong")
                && !callers.includes("sun.net.www.protocol.file.", "getContentLength")
                && isOfUse(callers, ACCESSORS)) {
            reads.read(Access.Kind.ATTRIBUTE, path, "/" + attribute);
        }
    }

    private static boolean isOfUse(Callers callers, String... accessors) {
        StackTraceElement asker = callers.firstOutside(accessors);
        boolean isReflection = Callers.isIn(asker, "jdk.internal.reflect.");
        return (isReflection || !Callers.isIn(asker, BOOKKEEPERS)) && !callers.isForBystander();
    }

    private static String attributeOf(String method) {
        switch (method) {
            case "lastModified":
                return "lastModifiedTime";
            case "permissions":
                return "mode";
            case "owner":
                return "uid";
            case "group":
                return "gid";
            case "fileKey":
                return "ino";
            default:
                return method;
        }
    }

    private void openedAtRandom(String path, boolean writing) {
        if (!Callers.isIn(new Callers().firstOutside("java.io."), "java.util.zip.")) {
            writes.opened(path, writing ? Writes.WRITING | Writes.CREATE : 0);
        } else if (!listed.contains(path)) {
            reads.read(Access.Kind.ARCHIVE, path);
        }
    }

    private void readEntry(ZipFile zip, @Nullable ZipEntry entry) throws ReflectiveOperationException {
        String path = absolute(zip.getName());
        if (!listed.contains(path)) {
            reads.read(Access.Kind.ARCHIVE, path);
        } else if (entry != null) {
            // An entry of a multi-release jar gives its base name. The method for the real one is newer than Java 8.
            Object name = entry instanceof JarEntry
                    ? JarEntry.class.getMethod("getRealName").invoke(entry)
                    : entry.getName();
            if (!JarFile.MANIFEST_NAME.equals(name) || !isReadByJvm()) {
                journal.add(Access.Kind.ENTRY, path + Access.IN_ARCHIVE + name, Access.stamp(path));
            }
        }
    }

    /** True if the JVM itself is reading a manifest. The attributes that it uses are in the key already. */
    private static boolean isReadByJvm() {
        Callers callers = new Callers();
        return callers.includes("java.util.jar.", "checkForSpecialAttributes")
                || callers.includes("java.util.jar.", "initializeVerifier")
                || Callers.isIn(callers.firstOutside("java.util."), "jdk.internal.loader.", "jdk.internal.module.");
    }

    /** Rewrites the arguments of system calls that take a folder's descriptor and a name, so that they have a path. */
    private static Object[] withPaths(Object[] call) {
        List<Object> arguments = new ArrayList<>();
        for (int i = 0; i < call.length; i++) {
            if (call[i] instanceof Integer && i + 1 < call.length && call[i + 1] instanceof byte[]) {
                String folder = Disk.real("/proc/self/fd/" + call[i]);
                String name = new String((byte[]) call[++i], UTF_8);
                arguments.add(name.startsWith("/") ? name : folder + "/" + name);
            } else {
                arguments.add(call[i]);
            }
        }
        return arguments.toArray();
    }

    private String absolute(@Nullable Object path) {
        String text = String.valueOf(path);
        return text.startsWith("/") ? text : workingFolder + "/" + text;
    }
}
