package dev.rune.extension.watch.files;

import dev.rune.maven.MavenLifecycle;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Finds what goals write among the watched files. Nothing traces a goal, so one that may have changed a file is run again: what
 * it writes every time is its own, and anything else was saved meanwhile.
 */
public final class GoalWrites {
    /** With one repeat, two quick saves could pass for the goal's writes. */
    private static final int REPEATS = 2;

    private final Saves saves;
    private final Layout layout;
    private final Map<String, Set<Path>> ownFiles = new ConcurrentHashMap<>();

    public GoalWrites(Saves saves, Layout layout) {
        this.saves = saves;
        this.layout = layout;
    }

    /**
     * Runs a goal.
     *
     * @param name tells the goal from the module's others
     * @param isHarmless true for a change that needs no new round, whoever has made it
     */
    public void run(Path module, String name, Predicate<FileChange> isHarmless, MavenLifecycle.GoalWork goal)
            throws Exception {
        Set<Path> own = ownFiles.computeIfAbsent(module + " " + name, first -> new HashSet<>());
        Map<Path, FileChange> changed = new LinkedHashMap<>();
        saves.hold(module);
        try {
            Set<Path> everyTime = runAndLook(module, goal, changed, own);
            changed.values().removeIf(change -> {
                boolean isByproduct =
                        change.kind == FileChange.Kind.NEW && layout.roleOf(change.file) == Layout.Role.OTHER;
                return isHarmless.test(change) || (isByproduct && own.add(change.file));
            });
            everyTime.retainAll(changed.keySet());
            for (int repeat = 0; repeat < REPEATS && !everyTime.isEmpty(); repeat++) {
                everyTime.retainAll(runAndLook(module, goal, changed, own));
            }
            own.addAll(everyTime);
        } finally {
            saves.takeHeld(module).forEach(change -> note(change, changed));
            changed.keySet().removeAll(own);
            changed.values().removeIf(isHarmless);
            saves.release(module, changed.values());
        }
    }

    /** Returns the files that were written while the goal ran, apart from those known to be its own. */
    private Set<Path> runAndLook(
            Path module, MavenLifecycle.GoalWork goal, Map<Path, FileChange> changed, Set<Path> own) throws Exception {
        goal.run();
        Set<Path> written = new HashSet<>();
        for (FileChange change : saves.takeHeld(module)) {
            if (!own.contains(change.file)) {
                written.add(change.file);
                note(change, changed);
            }
        }
        return written;
    }

    private static void note(FileChange change, Map<Path, FileChange> changed) {
        if (change.kind != FileChange.Kind.TOUCHED) {
            changed.putIfAbsent(change.file, change);
        }
    }
}
