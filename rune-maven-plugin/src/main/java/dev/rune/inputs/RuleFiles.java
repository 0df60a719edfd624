package dev.rune.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.store.Uncacheable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a linter's files of rules to the files that they name, such as a header or a list of suppressions. */
final class RuleFiles {
    /** Matches what no key covers: bnd's macros for the environment, the clock and programs, and files behind a URL. */
    static final Pattern UNFOLLOWED =
            Pattern.compile("\\$[{(<\\[](env|system|tstamp|now|currenttime|githead|uri)\\b(?!\\.)"
                    + "|(?i:(file|url|location)\"\\s+value=\"(https?|jar):)|<!ENTITY[^>]*[\"']https?:");

    private static final long MAX_BYTES = 1 << 18;
    private static final Pattern NOT_RULES = Pattern.compile(".*(\\.(java|class|jar)|/pom\\.xml)");

    /** These patterns find file names. A name with spaces is found only in quotes, or as the rest of its line. */
    private static final List<Pattern> NAMES = List.of(
            Pattern.compile("[\"']([^\"'\\n]+)(?=[\"'])"),
            Pattern.compile("(?m)[=:]\\s*([^=:\\n]+?)\\s*$"),
            Pattern.compile("([^\\s\"'<>=,;:]+)"));

    private final Collection<Path> bases;

    /** Takes the folders from which the linter may look for a file. */
    RuleFiles(Collection<Path> bases) {
        this.bases = bases;
    }

    /** The files and folders that exist and that these files name, directly or through others. */
    Set<Path> namedBy(Collection<Path> files) throws IOException {
        Set<Path> found = new TreeSet<>();
        Deque<Path> unread = new ArrayDeque<>(files);
        while (!unread.isEmpty()) {
            for (Path path : namedIn(unread.remove())) {
                if (found.add(path)) {
                    unread.add(path);
                }
            }
        }
        return found;
    }

    private List<Path> namedIn(Path file) throws IOException {
        if (!Files.isRegularFile(file)
                || Files.size(file) > MAX_BYTES
                || NOT_RULES.matcher(file.toString()).matches()) {
            return List.of();
        }
        String text = new String(Files.readAllBytes(file), UTF_8);
        Matcher unfollowed = UNFOLLOWED.matcher(text);
        if (unfollowed.find()) {
            throw new Uncacheable("Rune does not follow " + unfollowed.group() + " in " + file);
        }
        Set<String> names = new TreeSet<>();
        for (Pattern pattern : NAMES) {
            // A property's value is unknown, so the rest of the name is tried from every folder.
            pattern.matcher(text)
                    .results()
                    .forEach(name -> names.add(name.group(1).replaceFirst("^file:|^.*\\$\\{[^}]*}/?", "")));
        }
        List<Path> folders = new ArrayList<>(bases);
        folders.add(file.resolveSibling("."));
        List<Path> paths = new ArrayList<>();
        for (String name : names) {
            for (Path folder :
                    name.matches("(?s).*\\p{L}.*") && name.matches("(?s).*[./].*") ? folders : List.<Path>of()) {
                File named = name.startsWith("/") ? new File(name) : new File(folder.toFile(), name);
                if (named.isFile() || (name.startsWith("../") && named.isDirectory())) {
                    paths.add(named.toPath().normalize());
                }
            }
        }
        return paths;
    }
}
