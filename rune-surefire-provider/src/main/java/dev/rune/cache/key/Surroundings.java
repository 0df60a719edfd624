package dev.rune.cache.key;

import static java.util.Objects.requireNonNull;

import dev.rune.cache.store.Hashes;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The files, settings and date that some work would find if it ran now. */
public final class Surroundings {
    /** Among the names that a listing leaves out, this one means that the run makes the folder if it is missing. */
    public static final String FOLDER_ITSELF = ".";

    /**
     * These settings count only if they are read by name, and not when all are listed. They are Rune's options, what
     * shells, Jenkins and Maven's script set anew on each call, and the JVM's options, which are in the key already.
     */
    private static final Pattern NOT_LISTED = Pattern.compile(
            "rune\\..*|RUNE_.*|_|PWD|OLDPWD|SHLVL|MAVEN_CMD_LINE_ARGS|JAVA_TOOL_OPTIONS|" + JvmKey.JENKINS_PROPERTY);

    public final Roots roots;
    final Contents contents;
    private final Map<String, String> environment;
    private final Map<String, String> properties;
    private final Map<Path, Map<String, String>> entriesOfArchives = new HashMap<>();
    private BiPredicate<Access.Kind, String> ignored = (kind, name) -> false;

    /** Takes the environment and the system properties that the work starts with. */
    public Surroundings(
            Roots roots, Contents contents, Map<String, String> environment, Map<String, String> properties) {
        this.roots = roots;
        this.contents = contents;
        this.environment = environment;
        this.properties = properties;
    }

    /** Returns a copy that has forgotten the entries of archives, which may have changed since they were read. */
    public Surroundings afresh() {
        return ignoring(ignored);
    }

    /** Returns a copy that leaves the given settings out of every listing. */
    public Surroundings ignoring(BiPredicate<Access.Kind, String> settings) {
        Surroundings copy = new Surroundings(roots, contents, environment, properties);
        copy.ignored = settings;
        return copy;
    }

    public Map<String, String> settings(Access.Kind kind) {
        return kind == Access.Kind.VARIABLE || kind == Access.Kind.VARIABLES ? environment : properties;
    }

    public static boolean isListed(String name, String family) {
        String letters = Access.family(name);
        return (family.startsWith("*") ? letters.endsWith(family.substring(1)) : letters.startsWith(family))
                && !NOT_LISTED.matcher(name).matches();
    }

    public Input input(Access.Kind kind, String subject, String detail) throws IOException {
        return new Input(kind, subject, state(kind, subject, detail), detail);
    }

    /** Returns an input's present state. For a setting that is a hash, because the value may be a secret. */
    public String state(Access.Kind kind, String subject, String detail) throws IOException {
        switch (kind) {
            case EXISTENCE:
                return existence(roots.path(subject));
            case PRESENCE:
                return presence(Access.stamp(roots.path(subject).toString()));
            case LISTING:
                return listing(roots.path(subject), new HashSet<>(Arrays.asList(detail.split("/", -1))));
            case ATTRIBUTE:
                return attribute(roots.path(subject));
            case LINK:
                return link(roots.path(subject));
            case DATE:
                return dateAt(contents.clock.getAsLong(), subject);
            case PROCESSORS:
                return Integer.toString(Runtime.getRuntime().availableProcessors());
            case PLACE:
                return Hashes.of(roots.path(subject).toString());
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
                SortedMap<String, String> listed = listed(kind, subject);
                listed.replaceAll((name, text) -> roots.hide(text));
                return Hashes.of(listed);
            default:
                throw new IOException(kind + " is no kind of input");
        }
    }

    /** Names the secret that this input's state is a hash of, if the secret is short enough to be guessed. */
    public Optional<String> shortSecretIn(Access.Kind kind, String subject) {
        switch (kind) {
            case VARIABLE:
            case PROPERTY:
                return Optional.of(subject)
                        .filter(name -> Secrets.isShort(name, settings(kind).getOrDefault(name, "")));
            case VARIABLES:
            case PROPERTIES:
                return listed(kind, subject).entrySet().stream()
                        .filter(setting -> Secrets.isShort(setting.getKey(), setting.getValue()))
                        .map(Map.Entry::getKey)
                        .findFirst();
            case CONTENT:
                // A file that holds a secret may have one more byte, for the line's end.
                long length = Secrets.isNameOfOne(subject) && !subject.startsWith(Roots.CHECKOUT)
                        ? roots.path(subject).toFile().length()
                        : 0;
                return Optional.of(subject).filter(name -> length > 0 && length <= Secrets.MAX_SHORT_LENGTH + 1);
            default:
                return Optional.empty();
        }
    }

    public static String presence(String stamp) {
        return stamp.equals(Access.ABSENT) || stamp.equals(Access.FOLDER) ? stamp : "file";
    }

    public static String dateAt(long millis, String zone) {
        return Instant.ofEpochMilli(millis)
                .atZone(TimeZone.getTimeZone(zone).toZoneId())
                .toLocalDate()
                .toString();
    }

    private SortedMap<String, String> listed(Access.Kind kind, String family) {
        SortedMap<String, String> listed = new TreeMap<>(settings(kind));
        Access.Kind single = kind == Access.Kind.VARIABLES ? Access.Kind.VARIABLE : Access.Kind.PROPERTY;
        listed.keySet().removeIf(name -> !isListed(name, family) || ignored.test(single, name));
        return listed;
    }

    private static String listing(Path folder, Set<String> leftOut) {
        String[] found = folder.toFile().list();
        if (found == null && (Files.exists(folder) || !leftOut.contains(FOLDER_ITSELF))) {
            return existence(folder);
        }
        Set<String> names = new TreeSet<>(Arrays.asList(found == null ? new String[0] : found));
        names.removeAll(leftOut);
        return Contents.ofNames(names);
    }

    /** Reads an attribute. For a link it reads the link's and the target's, since a test may have asked for either. */
    private static String attribute(Path pathAndName) throws IOException {
        Path file = requireNonNull(pathAndName.getParent());
        String name = "unix:" + pathAndName.getFileName();
        String ofLink =
                Files.isSymbolicLink(file) ? Files.getAttribute(file, name, LinkOption.NOFOLLOW_LINKS) + " " : "";
        return ofLink + (Files.exists(file) ? Files.getAttribute(file, name) : Contents.ABSENT);
    }

    /** Describes where a path leads. The text is empty if the path has no link apart from those above its root. */
    private String link(Path path) throws IOException {
        String real = roots.name(path.toFile().getCanonicalPath());
        return (Files.isSymbolicLink(path)
                        ? roots.hide(Files.readSymbolicLink(path).toString()) + " "
                        : "")
                + (real.equals(roots.name(path)) ? "" : real);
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
