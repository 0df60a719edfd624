package dev.rune.report.failure;

import dev.rune.model.values.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The folder that holds compared values which a report shows only in part. */
public final class ValueFiles {
    public final Path root;
    public final Path folder;

    /** Files are named relative to the root, which is the folder that Maven builds. */
    public ValueFiles(Path root, Path ownFolder) {
        this.root = root;
        folder = ownFolder.resolve("failures");
    }

    /** Names a path as reports do: relative to the folder that Maven builds, with slashes. */
    public static String relative(Path root, Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        Path named = Objects.equals(absolute.getRoot(), root.getRoot()) ? root.relativize(absolute) : absolute;
        return named.toString().replace(File.separatorChar, '/');
    }

    /** Writes the whole values, and returns their path without the suffix. It is empty if they are not to be had. */
    public Optional<String> keep(Values values) {
        try {
            if (!values.isExcerpt()) {
                return Optional.of(relative(
                        root,
                        Path.of(values.saveIn(Files.createDirectories(folder).toFile()))));
            }
            File saved = new File(values.files);
            if (!saved.isAbsolute()) {
                // A shard has kept these files on its own machine.
                return Optional.of(values.files).filter(path -> !path.isEmpty());
            }
            for (String suffix : List.of(Values.EXPECTED_SUFFIX, Values.ACTUAL_SUFFIX)) {
                Path kept = Files.createDirectories(folder).resolve(saved.getName() + suffix);
                if (!Files.exists(kept)) {
                    Files.copy(Path.of(values.files + suffix), kept);
                }
            }
            return Optional.of(relative(root, folder.resolve(saved.getName())));
        } catch (IOException unwritten) {
            return Optional.empty();
        }
    }

    /** Keeps the values, and says where they are. */
    public String describe(Values values) {
        return keep(values)
                .map(path -> "The whole values: " + path + Values.EXPECTED_SUFFIX + " and " + Values.ACTUAL_SUFFIX)
                .orElse("The whole values were not saved.");
    }
}
