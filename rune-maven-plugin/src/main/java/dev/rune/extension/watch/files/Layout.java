package dev.rune.extension.watch.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which files a watch looks at, and what each is to the build. It learns as builds run, on any thread. */
public final class Layout {
    /** What a file is to the build. */
    public enum Role {
        /** Maven reads the file only as it starts. */
        LAUNCH,
        MODEL,
        /** The file is a source, and no resource. */
        CODE,
        /** A goal or a test is known to read the file, or it is under a module's {@code src}. */
        INPUT,
        OTHER
    }

    private static final Set<String> OF_TOOLS = Set.of(
            ".git",
            ".hg",
            ".svn",
            ".jj",
            ".idea",
            ".vscode",
            ".settings",
            ".metals",
            ".bloop",
            ".gradle",
            "node_modules");

    /** These are the swap, lock, backup and half-saved files of editors and desktops. */
    private static final Pattern SWAP = Pattern.compile(
            "\\..*\\.(sw[a-px]|kate-swp)|.*~|\\.#.*|#.*#|4913|\\.DS_Store"
                    + "|.*___jb_(tmp|old|bak)___|.*\\.crswap|\\.goutputstream-.*|\\.nfs\\w+|sed\\w{6}|.*\\.tmp([.-]?[\\w.]*\\d\\w*)?");

    /** Outside the sources, these files are taken for logs or an IDE's own. */
    private static final Pattern BYPRODUCT =
            Pattern.compile(".*\\.(log|iml|bak|orig)|nohup\\.out|\\.(project|classpath|factorypath|attach_pid\\d+)");

    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|groovy|scala)");
    public static final Set<String> READ_AT_LAUNCH = Set.of("maven.config", "jvm.config", "extensions.xml");

    final Path root;
    private final Path settings;
    private final Set<Path> trees = ConcurrentHashMap.newKeySet();
    private final Set<Path> named = ConcurrentHashMap.newKeySet();
    private final Set<Path> unwatched = ConcurrentHashMap.newKeySet();
    private final Set<Path> modules = ConcurrentHashMap.newKeySet();
    private final Set<Path> models = ConcurrentHashMap.newKeySet();
    private final Set<Path> sourceRoots = ConcurrentHashMap.newKeySet();
    private final Set<Path> resourceRoots = ConcurrentHashMap.newKeySet();
    private final Set<Path> inputRoots = ConcurrentHashMap.newKeySet();

    /** The named files that are in no watched folder. */
    final Set<Path> strays = ConcurrentHashMap.newKeySet();

    /** The places that have been added and not looked at yet. */
    final Queue<Path> added = new ConcurrentLinkedQueue<>();

    /** Takes the folder that Maven builds, and the {@code .mvn} folder that applies to it. */
    public Layout(Path root, Path settings) {
        this.root = root;
        this.settings = settings;
        addModule(root);
        addTree(settings);
    }

    /** Leaves out a file or a folder that the build writes, unless it would take a module along. */
    public void leaveOut(Path path) {
        if (modules.stream().noneMatch(module -> module.startsWith(path))) {
            unwatched.add(path);
        }
    }

    public boolean isLeftOut(Path path) {
        return isIn(unwatched, path) && !isIn(inputRoots, path);
    }

    public void addModule(Path basedir) {
        modules.add(basedir);
        inputRoots.add(basedir.resolve("src"));
        addTree(basedir);
    }

    public void addModel(Path file) {
        models.add(file);
        addFile(file);
    }

    public void addSources(Path folder) {
        sourceRoots.add(folder);
        addInputs(folder);
    }

    /** A resource folder may be a module's own, of which only a few files are included. */
    public void addResources(Path folder) {
        resourceRoots.add(folder);
        addInputs(folder);
    }

    public void addInputs(Path folder) {
        if (!inputRoots.contains(folder) && modules.stream().noneMatch(module -> module.startsWith(folder))) {
            inputRoots.add(folder);
            addTree(folder);
        }
    }

    /** Adds a file that is read, which need not exist, or a folder that is listed. */
    public void addFile(Path file) {
        if (!isIn(unwatched, file) && named.add(file) && !isInTree(file)) {
            strays.add(file);
            added.add(file);
        }
    }

    /** Adds a folder that may hold what goals write as well as what they read. */
    public void addTree(Path folder) {
        if (!isIn(unwatched, folder) && !isInTree(folder.resolve("any")) && trees.add(folder)) {
            added.add(folder);
        }
    }

    /** Returns the places to look at in order to see everything. */
    List<Path> places() {
        return Stream.concat(trees.stream(), strays.stream()).collect(toList());
    }

    boolean enters(Path folder) {
        return strays.contains(folder) || isInTree(folder.resolve("any"));
    }

    /** An editor's temporary file has the saved file's whole name in it, so {@code data.tmp} may be a resource. */
    boolean has(Path file) {
        String name = String.valueOf(file.getFileName());
        return named.contains(file)
                ? !isIn(unwatched, file)
                : (isInTree(file) || strays.contains(file.getParent()))
                        && (!SWAP.matcher(name).matches() || (name.matches("[^.]+\\.tmp") && isCopied(file)))
                        && (!BYPRODUCT.matcher(name).matches() || isIn(inputRoots, file));
    }

    public Role roleOf(Path file) {
        String name = String.valueOf(file.getFileName());
        Path folder = requireNonNull(file.getParent());
        if (folder.equals(settings)) {
            return READ_AT_LAUNCH.contains(name) ? Role.LAUNCH : Role.MODEL;
        }
        if (models.contains(file) || (name.equals("pom.xml") && !isIn(inputRoots, file))) {
            return Role.MODEL;
        }
        if (SOURCE.matcher(name).matches() && isIn(sourceRoots, file) && !isCopied(file)) {
            return Role.CODE;
        }
        return isIn(inputRoots, file) || named.contains(file) || named.contains(folder) ? Role.INPUT : Role.OTHER;
    }

    /** Returns the folder of the innermost module that a file is in. */
    public Optional<Path> moduleOf(Path file) {
        return innermost(modules, file);
    }

    private boolean isCopied(Path file) {
        return innermost(resourceRoots, file).filter(inputRoots::contains).isPresent();
    }

    private boolean isInTree(Path file) {
        if (unwatched.contains(file)) {
            return false;
        }
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (trees.contains(folder)) {
                return true;
            }
            String name = String.valueOf(folder.getFileName());
            if (unwatched.contains(folder)
                    || OF_TOOLS.contains(name)
                    || (name.equals("target") && !isIn(inputRoots, folder))) {
                return false;
            }
        }
        return false;
    }

    private static boolean isIn(Set<Path> folders, Path file) {
        return innermost(folders, file).isPresent();
    }

    static Optional<Path> innermost(Set<Path> folders, Path file) {
        Path folder = file;
        while (folder != null && !folders.contains(folder)) {
            folder = folder.getParent();
        }
        return Optional.ofNullable(folder);
    }
}
