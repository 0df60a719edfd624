package dev.rune.cache;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Uncacheable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file or folder that some work has left, or the part that the work appended to a file. */
public final class Output {
    static final int MAX_FILES = 50_000;

    final Path file;
    final boolean appended;
    final long from;

    /** True if the work has given the file a time other than that of writing it. */
    final boolean isDated;

    private Output(Path file, boolean appended, long from, boolean isDated) {
        this.isDated = isDated;
        this.file = file;
        this.appended = appended;
        this.from = from;
    }

    public static Output whole(Path file) {
        return new Output(file, false, 0, false);
    }

    static Output of(Path file, long workStarted) throws IOException {
        long modified =
                Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toMillis();
        long changed = Contents.changedAt(file, LinkOption.NOFOLLOW_LINKS);
        return new Output(file, false, 0, modified < workStarted - Contents.SETTLED_MILLIS || modified > changed);
    }

    static Output tail(Path file, long from) {
        return new Output(file, true, from, false);
    }

    /** Returns the path and everything under it, without following links. */
    static List<Path> allUnder(Path path) throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            List<Path> all = files.limit(MAX_FILES + 1).collect(toList());
            checkCount(all.size());
            return all;
        }
    }

    static void checkCount(int files) throws Uncacheable {
        if (files > MAX_FILES) {
            throw new Uncacheable("it leaves more than " + MAX_FILES + " files");
        }
    }
}
