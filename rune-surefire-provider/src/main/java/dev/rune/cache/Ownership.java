package dev.rune.cache;

import dev.rune.trace.Access;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** What one run made, changed or removed, and when it first did. Times are those of {@link Access#time}. */
final class Ownership {
    /** Later than every access. */
    static final long NEVER = Long.MAX_VALUE;

    /** The run decides all that is at or under these paths. */
    private final Map<Path, Long> replaced = new HashMap<>();

    private final Map<Path, Long> appended = new HashMap<>();
    private final Map<Path, Long> lengthBefore = new HashMap<>();

    /** The run would make these folders, but takes what is in them as it finds it. */
    private final Map<Path, Long> ensured = new HashMap<>();

    private final Set<Path> temporary = new HashSet<>();
    private final Map<Path, Set<Path>> children = new HashMap<>();

    void add(Access access, Path path) {
        switch (access.kind()) {
            case ENSURE:
                for (Path folder = path; folder != null; folder = folder.getParent()) {
                    put(ensured, folder, access);
                }
                break;
            case APPEND:
                put(appended, path, access);
                lengthBefore.merge(
                        path, access.detail().equals(Access.ABSENT) ? 0 : Long.parseLong(access.detail()), Math::min);
                break;
            case TEMPORARY:
                temporary.add(path);
                put(replaced, path, access);
                break;
            default:
                put(replaced, path, access);
        }
    }

    private void put(Map<Path, Long> times, Path path, Access access) {
        times.merge(path, access.time(), Math::min);
        if (path.getParent() != null) {
            children.computeIfAbsent(path.getParent(), first -> new HashSet<>()).add(path);
        }
    }

    /** The files that the run wrote or added to, and the folders that are all its own. */
    Set<Path> changedPaths() {
        Set<Path> paths = new TreeSet<>(replaced.keySet());
        paths.addAll(appended.keySet());
        return paths;
    }

    Set<Path> ensuredFolders() {
        return ensured.keySet();
    }

    long replacedSince(Path path) {
        long since = NEVER;
        for (Path outer = path; outer != null; outer = outer.getParent()) {
            since = Math.min(since, replaced.getOrDefault(outer, NEVER));
        }
        return since;
    }

    long changedSince(Path path) {
        return Math.min(replacedSince(path), appended.getOrDefault(path, NEVER));
    }

    /** From then on, whether something is at the path does not depend on what was there before the run. */
    long decidedSince(Path path) {
        return Math.min(changedSince(path), ensured.getOrDefault(path, NEVER));
    }

    /** The folder's entries that the run decides at some time. */
    Set<Path> decidedIn(Path folder) {
        return children.getOrDefault(folder, Collections.emptySet());
    }

    /** Where the run's part starts, of a file that it only added to. */
    OptionalLong tailOf(Path file) {
        Long length = replacedSince(file) == NEVER ? lengthBefore.get(file) : null;
        return length == null ? OptionalLong.empty() : OptionalLong.of(length);
    }

    /** False if the run has only added to a file that had content before. */
    boolean startedEmpty(Path file) {
        return lengthBefore.getOrDefault(file, 0L) == 0;
    }

    /** True if a JVM wrote this very path, and not only a folder above it. */
    boolean wrote(Path file) {
        return replaced.containsKey(file) || appended.containsKey(file);
    }

    boolean isTemporary(Path path) {
        for (Path outer = path; outer != null; outer = outer.getParent()) {
            if (temporary.contains(outer)) {
                return true;
            }
        }
        return false;
    }
}
