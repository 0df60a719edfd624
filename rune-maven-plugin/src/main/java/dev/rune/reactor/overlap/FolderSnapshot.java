package dev.rune.reactor.overlap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The files under some paths at one moment, from which a later change can be told. A path need not exist. */
final class FolderSnapshot {
    /** A file larger than this is read only where its times can't be trusted. */
    private static final long MAX_READ_BYTES = 1 << 20;

    private final Collection<Path> roots;
    private final Set<Path> skipped;
    private final Map<Path, FileState> states;

    private FolderSnapshot(Collection<Path> roots, Set<Path> skipped, long maxReadBytes) {
        this.roots = roots;
        this.skipped = skipped;
        states = list();
        states.replaceAll((path, state) -> state.withContent(path, maxReadBytes));
    }

    /** Takes a snapshot of the files' attributes. The skipped paths are left out where they lie below a root. */
    static FolderSnapshot of(Collection<Path> roots, Set<Path> skipped) {
        return new FolderSnapshot(roots, skipped, -1);
    }

    /** Takes a snapshot with checksums, so that a goal that only sets attributes again, as old archivers do, is no change. */
    static FolderSnapshot withContent(Collection<Path> roots, Set<Path> skipped) {
        return new FolderSnapshot(roots, skipped, MAX_READ_BYTES);
    }

    /** What has been added, removed or written since. A write counts even if undone, as a goal may have seen it. */
    Set<Path> changes() {
        Map<Path, FileState> now = list();
        Set<Path> changed = new HashSet<>(states.keySet());
        changed.addAll(now.keySet());
        changed.removeIf(path -> {
            FileState before = states.get(path);
            FileState after = now.get(path);
            return before != null && after != null && before.isUnchanged(path, after);
        });
        return changed;
    }

    private Map<Path, FileState> list() {
        Map<Path, FileState> found = new HashMap<>();
        for (Path root : roots) {
            try {
                Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor(root, found));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return found;
    }

    private SimpleFileVisitor<Path> visitor(Path root, Map<Path, FileState> found) {
        return new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return visitFile(folder, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!file.equals(root) && skipped.contains(file)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                found.put(file, new FileState(file, attributes));
                return FileVisitResult.CONTINUE;
            }

            /** A path that is missing, or that a test has just deleted, is simply not in the list. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException cause) {
                return FileVisitResult.CONTINUE;
            }
        };
    }
}
