package dev.rune.report.failure;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.output.StandardStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files that a test has published. Its output names them, in the form that Jenkins' attachments plugin reads. */
public final class PublishedFiles {
    private static final String START = "[[ATTACHMENT|";
    private static final Pattern MARK =
            Pattern.compile(Pattern.quote(START) + "([^|\\p{Cntrl}]{1,4096}?)(\\|.*)?]](?!])");
    private static final long MAX_SEARCHED_BYTES = 1 << 22;
    private static final int MAX_FILES = 50;

    private PublishedFiles() {}

    /** The root is the folder that Maven builds. */
    public static List<Path> of(Attempt attempt, Path root) throws IOException {
        StringBuilder output = new StringBuilder();
        attempt.output.copyTo(output::append, EnumSet.allOf(StandardStream.class), MAX_SEARCHED_BYTES);
        return MARK.matcher(output)
                .results()
                .map(mark -> mark.group(1))
                .distinct()
                .limit(MAX_FILES)
                .flatMap(name -> resolved(root, name).stream())
                .collect(toList());
    }

    /** Makes the names in an output relative to the root, so that they hold on the machine that merges shards. */
    public static String withRelativeNames(String output, Path root) {
        return output.replace(START + root + File.separator, START);
    }

    private static Optional<Path> resolved(Path root, String name) {
        try {
            return Optional.of(root.resolve(name).normalize());
        } catch (InvalidPathException noFileHere) {
            return Optional.empty();
        }
    }
}
