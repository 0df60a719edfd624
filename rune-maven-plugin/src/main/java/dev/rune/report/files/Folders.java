package dev.rune.report.files;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Clears folders that are Rune's own. */
public final class Folders {
    private Folders() {}

    /** Removes a file or a folder with all that is in it. Links are removed, and not followed. */
    public static void remove(Path path) throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> files = Files.walk(path)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).collect(toList())) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    public static Path emptied(Path folder) throws IOException {
        remove(folder);
        return Files.createDirectories(folder);
    }
}
