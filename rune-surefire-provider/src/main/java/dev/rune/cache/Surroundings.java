package dev.rune.cache;

import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** What some work would find if it ran now. */
public final class Surroundings {
    /** Rune's options, and what shells and Maven's script set anew on each call. They count only if read by name. */
    private static final Pattern NOT_LISTED =
            Pattern.compile("rune\\..*|RUNE_.*|_|PWD|OLDPWD|SHLVL|MAVEN_CMD_LINE_ARGS");

    final Roots roots;
    final Contents contents;
    private final Map<String, String> environment;
    private final Map<String, String> properties;
    private final Map<Path, Map<String, String>> entriesOfArchives = new HashMap<>();
    private BiPredicate<Access.Kind, String> ignored = (kind, name) -> false;

    /** The settings are those that the work starts with. */
    public Surroundings(
            Roots roots, Contents contents, Map<String, String> environment, Map<String, String> properties) {
        this.roots = roots;
        this.contents = contents;
        this.environment = environment;
        this.properties = properties;
    }

    /** For a later moment, when archives may have changed. */
    Surroundings afresh() {
        return ignoring(ignored);
    }

    /** The same, but some settings are left out of every listing. */
    Surroundings ignoring(BiPredicate<Access.Kind, String> settings) {
        Surroundings copy = new Surroundings(roots, contents, environment, properties);
        copy.ignored = settings;
        return copy;
    }

    Map<String, String> settings(Access.Kind kind) {
        return kind == Access.Kind.VARIABLE || kind == Access.Kind.VARIABLES ? environment : properties;
    }

    static boolean isListed(String name, String family) {
        String letters = Access.family(name);
        return (family.startsWith("*") ? letters.endsWith(family.substring(1)) : letters.startsWith(family))
                && !NOT_LISTED.matcher(name).matches();
    }

    Input input(Access.Kind kind, String subject, String reader) throws IOException {
        return new Input(kind, subject, state(kind, subject), reader);
    }

    /** Never a setting's value, which may be a secret. */
    String state(Access.Kind kind, String subject) throws IOException {
        switch (kind) {
            case EXISTENCE:
                return existence(roots.path(subject));
            case SIZE:
                Path file = roots.path(subject);
                return Files.isRegularFile(file) ? Long.toString(Files.size(file)) : existence(file);
            case CONTENT:
                return contents.of(roots.path(subject));
            case ARCHIVE:
                return contents.ofArchive(roots.path(subject), roots);
            case ENTRY:
                return entry(subject);
            case VARIABLE:
            case PROPERTY:
                String value = settings(kind).get(subject);
                return value == null ? Contents.ABSENT : Hashes.of(subject + "=" + roots.hide(value));
            case VARIABLES:
            case PROPERTIES:
                SortedMap<String, String> listed = new TreeMap<>(settings(kind));
                Access.Kind single = kind == Access.Kind.VARIABLES ? Access.Kind.VARIABLE : Access.Kind.PROPERTY;
                listed.keySet().removeIf(name -> !isListed(name, subject) || ignored.test(single, name));
                listed.replaceAll((name, text) -> roots.hide(text));
                return Hashes.of(listed);
            default:
                throw new IOException(kind + " is no kind of input");
        }
    }

    private static String existence(Path path) {
        String link = Files.isSymbolicLink(path) ? "link to " : "";
        if (!Files.exists(path)) {
            return link + Contents.ABSENT;
        }
        return link
                + (Files.isDirectory(path) ? "folder " : "file ")
                + (Files.isReadable(path) ? "r" : "")
                + (Files.isWritable(path) ? "w" : "")
                + (Files.isExecutable(path) ? "x" : "");
    }

    private String entry(String subject) throws IOException {
        int split = subject.lastIndexOf(Access.IN_ARCHIVE);
        Path archive = roots.path(subject.substring(0, split));
        Map<String, String> entries = entriesOfArchives.get(archive);
        if (entries == null) {
            entries = contents.ofEntries(archive, name -> true);
            entriesOfArchives.put(archive, entries);
        }
        return entries.getOrDefault(subject.substring(split + Access.IN_ARCHIVE.length()), Contents.ABSENT);
    }
}
