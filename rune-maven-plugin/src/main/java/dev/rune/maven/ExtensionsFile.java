package dev.rune.maven;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;

/** Edits {@code extensions.xml} as text, so that its comments, layout, encoding and line endings stay as they are. */
public final class ExtensionsFile {
    private static final String EMPTY = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<extensions>\n</extensions>\n";
    private static final long MAX_BYTES = 1 << 20;
    private static final Pattern COMMENT = Pattern.compile("<!--.*?-->", Pattern.DOTALL);
    private static final Pattern ENTRY = Pattern.compile("<extension\\s*>.*?</extension\\s*>", Pattern.DOTALL);
    private static final Pattern RUNE = Pattern.compile("<artifactId>\\s*rune-maven-plugin\\s*</artifactId>");
    private static final Pattern VERSION = Pattern.compile("<version>\\s*([^<]*?)\\s*</version>");
    private static final Pattern END = Pattern.compile("</extensions\\s*>|(?<empty>/>)(?=\\s*\\z)");

    private ExtensionsFile() {}

    /** Returns the file that Maven reads, or would read, for the session's project. */
    public static Path of(MavenSession session) {
        // Maven reads the nearest .mvn folder above the POM, if there is one.
        Path nearest = session.getRequest().getMultiModuleProjectDirectory().toPath();
        Path pom = Path.of(session.getRequest().getPom().getAbsolutePath());
        return (Files.isDirectory(nearest.resolve(".mvn")) ? nearest.resolve(".mvn") : pom.resolveSibling(".mvn"))
                .resolve("extensions.xml");
    }

    /** Adds Rune, or moves its entry to this version. Returns false if there was nothing to do. */
    public static boolean addRune(Path file, String version) throws IOException {
        String before = read(file);
        String after = withRune(before.isBlank() ? EMPTY : before, version);
        if (!after.equals(before)) {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.writeString(file, after, StandardCharsets.ISO_8859_1);
        }
        return !after.equals(before);
    }

    /** Removes the entry that {@link #addRune} has made sure of. */
    public static void removeRune(Path file) throws IOException {
        String text = read(file);
        for (Matcher entry = ENTRY.matcher(withoutComments(text)); entry.find(); ) {
            if (RUNE.matcher(entry.group()).find()) {
                Files.writeString(
                        file,
                        text.substring(0, entry.start()) + text.substring(entry.end()),
                        StandardCharsets.ISO_8859_1);
            }
        }
    }

    private static String read(Path file) throws IOException {
        if (Files.exists(file) && Files.size(file) > MAX_BYTES) {
            throw new IOException("it is larger than 1 MB");
        }
        // Latin-1 keeps every byte as it is, and all that is looked for or added is ASCII.
        return Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
    }

    private static String withoutComments(String text) {
        return COMMENT.matcher(text)
                .replaceAll(comment -> " ".repeat(comment.group().length()));
    }

    private static String withRune(String text, String version) throws IOException {
        String withoutComments = withoutComments(text);
        for (Matcher entry = ENTRY.matcher(withoutComments); entry.find(); ) {
            Matcher current = VERSION.matcher(withoutComments).region(entry.start(), entry.end());
            if (RUNE.matcher(entry.group()).find() && current.find()) {
                return text.substring(0, current.start(1)) + version + text.substring(current.end(1));
            }
        }
        Matcher end = END.matcher(withoutComments);
        if (!withoutComments.contains("<extensions") || !end.find()) {
            throw new IOException("it has no complete <extensions> element, or is in UTF-16");
        }
        boolean selfClosed = end.group("empty") != null;
        String head = text.substring(0, end.start()) + (selfClosed ? ">" : "");
        String added = (head.endsWith("\n") ? "" : "\n")
                + "  <extension>\n    <groupId>dev.rune</groupId>\n    <artifactId>rune-maven-plugin</artifactId>\n"
                + "    <version>" + version + "</version>\n  </extension>\n</extensions>";
        return head + (text.contains("\r\n") ? added.replace("\n", "\r\n") : added) + text.substring(end.end());
    }
}
