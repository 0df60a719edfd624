package dev.rune.caching;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.Uncacheable;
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
    /** bnd's macros that read the environment or the clock or run a program, and Checkstyle's files behind a URL. */
    static final Pattern UNFOLLOWED =
            Pattern.compile("\\$[{(<\\[](env|system|tstamp|now|currenttime|githead|uri)\\b(?!\\.)"
                    + "|(?i:(file|url|location)\"\\s+value=\"(https?|jar):)|<!ENTITY[^>]*[\"']https?:");

    private static final long MAX_BYTES = 1 << 18;
    private static final Pattern NOT_RULES = Pattern.compile(".*(\\.(java|class|jar)|/pom\\.xml)");

    /** A name with spaces is in quotes or fills the rest of its line. */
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
            // What a property stands for is unknown, so the rest is tried from every folder.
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
