package dev.rune.affected;

import static java.util.stream.Collectors.toList;

import dev.rune.option.Globs;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The files that {@code rune.affected.ignore} lists. */
final class Ignored {
    private final List<Pattern> patterns;

    Ignored(Path folder, List<String> globs) {
        patterns = globs.stream()
                .map(glob -> Pattern.compile(Globs.ofFiles(folder, glob)))
                .collect(toList());
    }

    boolean covers(Path root, String file) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.matcher(root + "/" + file).matches());
    }
}
