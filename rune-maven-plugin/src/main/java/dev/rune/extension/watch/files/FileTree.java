package dev.rune.extension.watch.files;

import dev.rune.cache.key.FileStamp;
import dev.rune.cache.store.Hashes;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The content of the watched files at the last look. Events only say where to look, so a lost one changes no answer. */
final class FileTree {
    static final int MAX_FILES = 200_000;

    /** A larger file is not read, and counts as edited whenever it is written. */
    private static final long MAX_READ_BYTES = 1 << 24;

    /** A file this young could be written again without a new stamp. */
    private static final long TICK_MILLIS = 20;

    private final NavigableMap<String, State> states = new TreeMap<>();
    private final Consumer<Path> onFolder;

    /** {@code onFolder} hears of each folder before it is listed. */
    FileTree(Consumer<Path> onFolder) {
        this.onFolder = onFolder;
    }

    /** Looks at a file, or at all that the layout has under a folder. */
    List<FileChange> look(Path place, Layout layout) throws IOException {
        List<FileChange> changes = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Files.walkFileTree(place, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (!layout.enters(folder)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                onFolder.accept(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && layout.has(file) && update(file, attributes, changes)) {
                    seen.add(file.toString());
                }
                if (states.size() > MAX_FILES) {
                    throw new IOException(String.format(
                            Locale.ROOT, "Rune watches up to %,d files, and %s has more.", MAX_FILES, place));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path goneOrUnreadable, IOException cause) {
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException goneMeanwhile) {
                return FileVisitResult.CONTINUE;
            }
        });
        List<String> known = new ArrayList<>(
                states.subMap(place + "/", place + Character.toString('/' + 1)).keySet());
        known.add(place.toString());
        for (String name : known) {
            if (!seen.contains(name) && states.containsKey(name)) {
                forgetUnlessNamed(Path.of(name), layout, changes);
            }
        }
        return changes;
    }

    /** A file that the layout names may lie in a folder that is not entered. */
    private void forgetUnlessNamed(Path file, Layout layout, List<FileChange> changes) {
        if (!layout.has(file)) {
            states.remove(file.toString());
        } else if (!Files.isRegularFile(file)) {
            states.remove(file.toString());
            changes.add(new FileChange(file, FileChange.Kind.GONE));
        }
    }

    /** Returns false if the file has gone meanwhile. */
    private boolean update(Path file, BasicFileAttributes attributes, List<FileChange> changes) {
        State before = states.get(file.toString());
        try {
            FileStamp stamp = new FileStamp(file);
            String values = stamp.ifSettled(Long.MAX_VALUE, 0).orElseThrow();
            if (before != null && before.isSettled && before.stamp.equals(values)) {
                return true;
            }
            boolean isSettled =
                    stamp.ifSettled(System.currentTimeMillis(), TICK_MILLIS).isPresent();
            boolean reads = attributes.size() <= MAX_READ_BYTES && Files.isReadable(file);
            State now = new State(values, isSettled, reads ? Hashes.of(file) : values);
            states.put(file.toString(), now);
            if (before == null || !before.content.equals(now.content)) {
                changes.add(new FileChange(file, before == null ? FileChange.Kind.NEW : FileChange.Kind.EDITED));
            } else if (!before.stamp.equals(values)) {
                changes.add(new FileChange(file, FileChange.Kind.TOUCHED));
            }
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    private static final class State {
        final String stamp;
        final boolean isSettled;
        final String content;

        State(String stamp, boolean isSettled, String content) {
            this.stamp = stamp;
            this.isSettled = isSettled;
            this.content = content;
        }
    }
}
