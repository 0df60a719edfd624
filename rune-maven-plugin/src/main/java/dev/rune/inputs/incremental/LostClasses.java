package dev.rune.inputs.incremental;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.rune.cache.key.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds that classes have gone while the compiler ran, as when {@code clean} runs in another window. */
public final class LostClasses {
    private static final Pattern COMMENT = Pattern.compile("//[^\\n]*|/\\*.*?\\*/", Pattern.DOTALL);

    private LostClasses() {}

    /** Returns a source that declares the type that it is named after, while the folder has no such class. */
    public static Optional<Path> sourceWithoutClass(Set<Path> sources, Path classes) throws IOException {
        Set<String> made = Contents.filesIn(classes).stream()
                .map(name -> name.substring(name.lastIndexOf('/') + 1))
                .collect(toSet());
        for (Path source : sources) {
            String type = String.valueOf(source.getFileName()).replace(".java", "");
            if (!made.contains(type + ".class")
                    && Pattern.compile("\\b(class|interface|enum|record)\\s+" + Pattern.quote(type) + "\\b")
                            .matcher(COMMENT.matcher(Files.readString(source, ISO_8859_1))
                                    .replaceAll(" "))
                            .find()) {
                return Optional.of(source);
            }
        }
        return Optional.empty();
    }
}
