package dev.rune.extension.watch.files;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Tells a save from what the build has written. When in doubt a change is a save, since a needless round costs only time.
 * This is plain state, with no thread and no clock.
 */
final class Authorship {
    /** A log that another process copies gets its last lines this long after a round. */
    private static final long ECHO_MILLIS = 1000;

    /** A file that untraced tests may write cuts this many rounds in a row. Later rounds are let finish. */
    private static final int MAX_CUTS = 2;

    /** A file that has changed in this many finished rounds in a row is the build's own. */
    private static final int MAX_REPEATS = 3;

    /** What to do about a change. */
    enum Finding {
        SAVE,
        /** The change is the build's own, or is judged when the round ends. */
        NO_SAVE
    }

    private final Layout layout;
    private final Predicate<Path> isWrittenByTests;
    /** The files that appeared while untraced tests ran. */
    private final Set<Path> byproducts = new HashSet<>();

    private final Set<Path> loops = new HashSet<>();
    private final Map<Path, FileChange> putOff = new LinkedHashMap<>();
    private final Set<Path> changedInRound = new HashSet<>();
    private final Map<Path, Integer> cuts = new HashMap<>();
    private final Map<Path, Integer> repeats = new HashMap<>();
    private boolean isInRound;
    private long roundEndedAt;

    /** True if this round has run tests whose reads and writes are not all known. */
    boolean anyUntracedTests;

    Authorship(Layout layout, Predicate<Path> isWrittenByTests) {
        this.layout = layout;
        this.isWrittenByTests = isWrittenByTests;
    }

    void roundBegins() {
        isInRound = true;
        anyUntracedTests = false;
    }

    Finding judge(FileChange change, long now) {
        Path file = change.file;
        if (change.kind == FileChange.Kind.TOUCHED) {
            return Finding.NO_SAVE;
        }
        if (!isInRound) {
            if (loops.contains(file) && now - roundEndedAt < ECHO_MILLIS) {
                return Finding.NO_SAVE;
            }
            byproducts.remove(file);
            loops.remove(file);
            cuts.remove(file);
            repeats.remove(file);
            return Finding.SAVE;
        }
        Layout.Role role = layout.roleOf(file);
        if (isWrittenByTests.test(file)) {
            return Finding.NO_SAVE;
        }
        if (role != Layout.Role.OTHER && (role != Layout.Role.INPUT || !anyUntracedTests)) {
            return Finding.SAVE;
        }
        changedInRound.add(subjectOf(change));
        if (role == Layout.Role.INPUT && cuts.getOrDefault(subjectOf(change), 0) < MAX_CUTS) {
            return Finding.SAVE;
        }
        putOff.putIfAbsent(file, change);
        return Finding.NO_SAVE;
    }

    /**
     * Returns the changes of this round that call for another.
     *
     * @param onLoop hears of each file that is from now on taken for the build's own because it always changes
     */
    List<FileChange> roundEnded(boolean finished, long now, Consumer<Path> onLoop) {
        isInRound = false;
        roundEndedAt = now;
        cuts.keySet().retainAll(changedInRound);
        repeats.keySet().retainAll(changedInRound);
        changedInRound.forEach(file -> cuts.merge(file, 1, Integer::sum));
        changedInRound.clear();
        List<FileChange> saves = new ArrayList<>();
        Set<Path> counted = new HashSet<>();
        for (FileChange change : putOff.values()) {
            Path file = change.file;
            Path subject = subjectOf(change);
            if (anyUntracedTests && change.kind == FileChange.Kind.NEW) {
                byproducts.add(file);
            }
            if (isWrittenByTests.test(file)
                    || (byproducts.contains(file) && layout.roleOf(file) == Layout.Role.OTHER)) {
                continue;
            }
            if (finished && counted.add(subject)) {
                repeats.merge(subject, 1, Integer::sum);
            }
            if (repeats.getOrDefault(subject, 0) < MAX_REPEATS) {
                saves.add(change);
            } else if (loops.add(subject)) {
                onLoop.accept(subject);
            }
        }
        putOff.clear();
        return saves;
    }

    /** New files count under their folder, since the build may give each a new name. */
    private static Path subjectOf(FileChange change) {
        return change.kind == FileChange.Kind.NEW ? requireNonNull(change.file.getParent()) : change.file;
    }
}
