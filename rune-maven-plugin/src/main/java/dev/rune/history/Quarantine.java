package dev.rune.history;

import static java.util.stream.Collectors.toList;

import dev.rune.model.TestCase;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The tests whose failures don't fail the build. */
public final class Quarantine {
    public static final Quarantine NONE = new Quarantine(Set.of());

    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#(\\s.*|$)|^#.*");
    private static final Pattern NAME = Pattern.compile("[^#*\\p{Cntrl}]+(#[^\\p{Cntrl}]+)?");

    private final Set<String> names;

    private Quarantine(Set<String> names) {
        this.names = names;
    }

    public static Quarantine read(Path file) throws IOException {
        Set<String> names = new HashSet<>();
        List<String> lines = text(file).replace("\uFEFF", "").lines().collect(toList());
        for (int i = 0; i < lines.size(); i++) {
            String name = COMMENT.matcher(lines.get(i).strip()).replaceFirst("").strip();
            if (!name.isEmpty() && !NAME.matcher(name).matches()) {
                throw refusal(file, "line " + (i + 1) + " is neither package.Class nor package.Class#method");
            }
            names.add(name);
        }
        return new Quarantine(names);
    }

    /** A class covers its nested classes, and a method its rows. */
    public boolean covers(TestCase test) {
        String className = test.className();
        if (names.contains(test.fullName()) || names.contains(className + "#" + test.method())) {
            return true;
        }
        for (int end = className.length(); end > 0; end = className.lastIndexOf('$', end - 1)) {
            if (names.contains(className.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    private static String text(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw refusal(file, "there is no such file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw refusal(file, "it is larger than 1 MB");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw refusal(file, "it is not UTF-8");
        }
    }

    private static IOException refusal(Path file, String why) {
        return new IOException("Cannot use " + file + " (rune.quarantine): " + why + ".");
    }
}
