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
public final class Ownership {
    /** This time is later than every access, and stands for a change that the run never made. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The run wrote or removed these paths, so nothing at or under them comes from before the run. */
    private final Map<Path, Long> replaced = new HashMap<>();

    private final Map<Path, Long> appended = new HashMap<>();
    private final Map<Path, Long> lengthBefore = new HashMap<>();

    /** The run makes these folders if they are missing, but whatever they held before stays in them. */
    private final Map<Path, Long> ensured = new HashMap<>();

    private final Set<Path> temporary = new HashSet<>();
    private final Map<Path, Set<Path>> children = new HashMap<>();

    public void add(Access access, Path path) {
        switch (access.kind) {
            case ENSURE:
                for (Path folder = path; folder != null; folder = folder.getParent()) {
                    put(ensured, folder, access);
                }
                break;
            case APPEND:
                put(appended, path, access);
                lengthBefore.merge(
                        path, access.detail.equals(Access.ABSENT) ? 0 : Long.parseLong(access.detail), Math::min);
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
        times.merge(path, access.time, Math::min);
        if (path.getParent() != null) {
            children.computeIfAbsent(path.getParent(), first -> new HashSet<>()).add(path);
        }
    }

    /** Returns the paths that the run wrote, appended to, made or removed. */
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

    public long changedSince(Path path) {
        return Math.min(replacedSince(path), appended.getOrDefault(path, NEVER));
    }

    /** Returns the time from which the path's existence depends on the run alone, and not on what was there before. */
    public long decidedSince(Path path) {
        return Math.min(changedSince(path), ensured.getOrDefault(path, NEVER));
    }

    /** Returns the folder's entries that the run made, changed or removed at any time. */
    public Set<Path> decidedIn(Path folder) {
        return children.getOrDefault(folder, Collections.emptySet());
    }

    /** Returns the offset at which the run's part of a file starts, or empty unless the run only appended to it. */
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
