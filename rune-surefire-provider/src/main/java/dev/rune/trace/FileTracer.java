package dev.rune.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Notes what a JVM does to files. */
final class FileTracer {
    // Linux's flags for open(2).
    private static final int WRITING = 0x1 | 0x2;
    private static final int TRUNCATE = 0x200;
    private static final int APPEND = 0x400;

    private static final int RANDOM_ACCESS_WRITING = 0x2;

    private final Journal journal;
    private final String workingFolder = new File("").getAbsolutePath();

    /** The class path's folders and archives whose listing is known beforehand. */
    private final Set<String> listed = ConcurrentHashMap.newKeySet();

    /** What this JVM has made, with all that is in it. */
    private final Set<String> own = ConcurrentHashMap.newKeySet();

    private final Map<Object, String> pathOfAttributes = Collections.synchronizedMap(new WeakHashMap<>());
    private volatile boolean madeLinks;

    FileTracer(Journal journal, List<File> runnersFolders) throws IOException {
        this.journal = journal;
        for (File folder : runnersFolders) {
            own.add(folder.getAbsolutePath());
            own.add(folder.getCanonicalPath());
        }
        if (!new File("/proc/self/cwd").getCanonicalPath().equals(new File(workingFolder).getCanonicalPath())) {
            journal.broken("user.dir is not the JVM's working directory");
        }
    }

    void takeAsListed(String element) throws IOException {
        listed.add(absolute(element));
        listed.add(new File(element).getCanonicalPath());
    }

    /** Returns false if the hook is not about files. */
    boolean on(Hook hook, Object[] given) throws IOException {
        Object[] call = hook.owner.endsWith("Dispatcher") ? withPaths(given) : given;
        switch (hook) {
            case FILE_PROBE:
            case PATH_PROBE:
                probed(absolute(call[0]), call);
                return true;
            case FILE_SIZE:
                read(Access.Kind.SIZE, absolute(call[0]));
                return true;
            case ATTRIBUTE_SIZE:
                // A walk reads every file's attributes, but seldom their sizes.
                String measured = pathOfAttributes.get(call[0]);
                if (measured != null) {
                    read(Access.Kind.SIZE, measured);
                }
                return true;
            case FILE_LIST:
            case PATH_LIST:
                read(Access.Kind.CONTENT, absolute(call[0]));
                return true;
            case STREAM_READ:
                read(Access.Kind.CONTENT, absolute(call[1]));
                return true;
            case STREAM_WRITE:
                opened(absolute(call[1]), WRITING | (call[2].equals(1) ? APPEND : TRUNCATE));
                return true;
            case RANDOM_ACCESS:
                openedAtRandom(absolute(call[1]), ((Integer) call[2] & RANDOM_ACCESS_WRITING) != 0);
                return true;
            case PATH_OPEN:
                opened(absolute(call[0]), (Integer) call[1]);
                return true;
            case ZIP_ENTRY:
                readEntry((ZipFile) call[0], (ZipEntry) call[1]);
                return true;
            default:
                return onChangeOfName(hook, call);
        }
    }

    private boolean onChangeOfName(Hook hook, Object[] call) throws IOException {
        switch (hook) {
            case FILE_CREATE:
            case PATH_CREATE:
                created(absolute(call[0]));
                return true;
            case FILE_ENSURE:
            case PATH_ENSURE:
                if (isOfDefaultFileSystem(call[0]) && !isWithin(own, normal(absolute(call[0])))) {
                    journal.add(Access.Kind.ENSURE, normal(absolute(call[0])), "");
                }
                return true;
            case TEMP_FILE_CREATED:
                wrote(absolute(call[0]));
                return true;
            case FILE_DELETE:
            case PATH_DELETE:
                deleted(absolute(call[0]));
                return true;
            case FILE_RENAME:
            case PATH_RENAME:
                renamed(absolute(call[0]), absolute(call[1]));
                return true;
            case HARD_LINK:
                read(Access.Kind.CONTENT, absolute(call[0]));
                created(absolute(call[1]));
                return true;
            case SYMBOLIC_LINK:
                madeLinks = true;
                created(absolute(call[1]));
                return true;
            default:
                return false;
        }
    }

    private void probed(String path, Object[] call) throws IOException {
        if (path.endsWith(".class") && isWithin(listed, path) && call.length == 1) {
            return;
        }
        read(Access.Kind.EXISTENCE, path);
        Object last = call[call.length - 1];
        if (last != null && last.getClass().getName().endsWith("FileAttributes")) {
            pathOfAttributes.put(last, path);
        }
    }

    private void opened(String path, int flags) throws IOException {
        File file = new File(path);
        if ((flags & WRITING) == 0 || isDevice(path)) {
            read(Access.Kind.CONTENT, path);
        } else if (file.isDirectory() || (file.exists() && !file.canWrite())) {
            // The call will fail.
            read(Access.Kind.EXISTENCE, path);
        } else if ((flags & APPEND) != 0 && !isWithin(own, path)) {
            read(Access.Kind.EXISTENCE, parent(path));
            journal.add(Access.Kind.APPEND, normal(path), Long.toString(file.length()));
            if (!file.exists()) {
                own.add(normal(path));
            }
        } else if ((flags & TRUNCATE) != 0 || !file.exists()) {
            wrote(path);
        } else {
            // What the file held shows through.
            read(Access.Kind.CONTENT, path);
        }
    }

    private void openedAtRandom(String path, boolean writing) throws IOException {
        if (!Callers.isIn(new Callers().firstOutside("java.io."), "java.util.zip.")) {
            opened(path, writing ? WRITING : 0);
        } else if (!listed.contains(path)) {
            read(Access.Kind.ARCHIVE, path);
        }
    }

    private void readEntry(ZipFile zip, @Nullable ZipEntry entry) throws IOException {
        String path = absolute(zip.getName());
        if (!listed.contains(path)) {
            read(Access.Kind.ARCHIVE, path);
        } else if (entry != null) {
            // An entry of a multi-release jar gives its base name, and its copy the real one.
            String name = new ZipEntry(entry).getName();
            if (!name.equals(JarFile.MANIFEST_NAME) || !isReadByJvm()) {
                journal.add(Access.Kind.ENTRY, path + Access.IN_ARCHIVE + name, Access.stamp(new File(path)));
            }
        }
    }

    /** What the JVM takes from a manifest goes with the listing. */
    private static boolean isReadByJvm() {
        Callers callers = new Callers();
        return callers.includes("java.util.jar.", "checkForSpecialAttributes")
                || callers.includes("java.util.jar.", "initializeVerifier")
                || Callers.isIn(callers.firstOutside("java.util."), "jdk.internal.loader.", "jdk.internal.module.");
    }

    private void created(String path) throws IOException {
        if (new File(path).exists()) {
            read(Access.Kind.EXISTENCE, path);
        } else {
            wrote(path);
        }
    }

    private void wrote(String path) throws IOException {
        String normal = normal(path);
        if (!isWithin(own, parent(normal)) && !isDevice(normal)) {
            read(Access.Kind.EXISTENCE, parent(normal));
            journal.add(Access.Kind.WRITE, normal, "");
            own.add(normal);
        }
    }

    private void renamed(String source, String target) throws IOException {
        read(Access.Kind.CONTENT, source);
        if (isFullFolder(target)) {
            read(Access.Kind.CONTENT, target);
        } else if (new File(source).exists()) {
            removed(source);
            wrote(target);
        }
    }

    private void deleted(String path) throws IOException {
        if (!new File(path).exists() || isFullFolder(path)) {
            // The call will fail.
            read(Access.Kind.EXISTENCE, path);
        } else {
            removed(path);
        }
    }

    private void removed(String path) {
        if (!isWithin(own, normal(path))) {
            journal.add(Access.Kind.DELETE, normal(path), "");
            own.add(normal(path));
        }
    }

    private static boolean isOfDefaultFileSystem(@Nullable Object path) {
        return path instanceof String
                || (path != null && path.getClass().getName().equals("sun.nio.fs.UnixPath"));
    }

    private static boolean isFullFolder(String path) {
        String[] names = new File(path).list();
        return names != null && names.length > 0;
    }

    /** Notes where a link leads as well as the link, since either can change. */
    private void read(Access.Kind kind, String path) throws IOException {
        String normal = normal(path);
        if (journal.has(kind, normal) || path.indexOf('\0') >= 0 || isDevice(normal)) {
            return;
        }
        boolean isOwn = isWithin(own, normal);
        if (!isOwn) {
            journal.add(kind, normal, Access.stamp(new File(normal)));
        }
        if ((!isOwn || madeLinks) && new File(path).exists()) {
            String real = new File(path).getCanonicalPath();
            if (!real.equals(normal) && !isWithin(own, real) && !isDevice(real)) {
                journal.add(kind, real, Access.stamp(new File(real)));
            }
        }
    }

    /** Like the clock, these differ on every read. */
    private static boolean isDevice(String path) {
        String folder = path + "/";
        return folder.startsWith("/proc/")
                || folder.startsWith("/sys/")
                || (folder.startsWith("/dev/") && !folder.startsWith("/dev/shm/"));
    }

    private static boolean isWithin(Set<String> folders, String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (folders.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    /** Some system calls take a folder's descriptor and a name in it, in place of a path. */
    private static Object[] withPaths(Object[] call) throws IOException {
        List<Object> arguments = new ArrayList<>();
        for (int i = 0; i < call.length; i++) {
            if (call[i] instanceof Integer && i + 1 < call.length && call[i + 1] instanceof byte[]) {
                String folder = new File("/proc/self/fd/" + call[i]).getCanonicalPath();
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

    private static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    /** Path.normalize would refuse names that java.io takes. */
    private static String normal(String path) {
        if (!path.contains("/.") && !path.contains("//") && !path.endsWith("/")) {
            return path;
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }
}
