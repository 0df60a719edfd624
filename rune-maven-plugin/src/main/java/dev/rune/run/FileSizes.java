package dev.rune.run;

import dev.rune.model.TestCase;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The sizes from which times are guessed where there is no history. A folder that can't be read has none. */
final class FileSizes {
    private FileSizes() {}

    /** Returns the bytes of each top-level class, with its nested classes. */
    static Map<String, Long> byTopLevelClass(Path folder) {
        Map<String, Long> sizes = new HashMap<>();
        forEachFile(
                folder,
                (file, size) -> sizes.merge(
                        TestCase.topLevel(folder.relativize(file)
                                .toString()
                                .replace(File.separatorChar, '.')
                                .replaceFirst("\\.class$", "")),
                        size,
                        Long::sum));
        return sizes;
    }

    static LongSummaryStatistics of(List<String> folders) {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        folders.forEach(folder -> forEachFile(Path.of(folder), (file, size) -> sizes.accept(size)));
        return sizes;
    }

    private static void forEachFile(Path folder, BiConsumer<Path, Long> visitor) {
        try (Stream<Path> files = Files.find(folder, Integer.MAX_VALUE, (file, about) -> about.isRegularFile())) {
            files.forEach(file -> visitor.accept(file, file.toFile().length()));
        } catch (IOException | UncheckedIOException absent) {
            // The sizes found so far are enough for a guess.
        }
    }
}
