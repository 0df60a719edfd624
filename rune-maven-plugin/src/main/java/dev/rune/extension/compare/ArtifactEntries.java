package dev.rune.extension.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.report.failure.ValueFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** The entries of the archives that a build has left in its build folders. */
final class ArtifactEntries {
    private static final Pattern ZIP = Pattern.compile(".*\\.(zip|[jwerakspn]ar|[hj]pi|apk|nbm|esa)");
    private static final Pattern TAR = Pattern.compile(".*\\.(tar|tar\\.gz|tgz)");
    private static final Pattern TIME_STAMP = Pattern.compile("\\d{4}-?\\d\\d-?\\d\\d[-._T]?\\d[-._\\d]+\\d|\\d{10,}");
    private static final int TAR_BLOCK = 512;

    private final Map<String, Observed> entries = new TreeMap<>();
    private final Set<String> ownNames;

    private ArtifactEntries(List<Path> archives) {
        ownNames = archives.stream()
                .map(file -> String.valueOf(file.getFileName()))
                .collect(toSet());
    }

    static Map<String, Observed> of(Path top, List<Path> buildFolders, List<Path> made) throws IOException {
        Set<Path> folders = Set.copyOf(buildFolders);
        List<Path> archives = made.stream()
                .filter(file -> folders.contains(file.getParent()))
                .filter(file -> ZIP.matcher(file.toString()).matches()
                        || TAR.matcher(file.toString()).matches())
                .collect(toList());
        ArtifactEntries all = new ArtifactEntries(archives);
        for (Path archive : archives) {
            all.add(ValueFiles.relative(top, archive), archive);
        }
        return all.entries;
    }

    private void add(String name, Path archive) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(archive))) {
            if (TAR.matcher(name).matches()) {
                addTar(name, name.endsWith("gz") ? new GZIPInputStream(in) : in);
                return;
            }
            // An executable jar may start with a script, which only the index at its end leads past.
            try (ZipFile zip = new ZipFile(archive.toFile(), ISO_8859_1)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    addEntry(name, entry.getName(), zip.getInputStream(entry));
                }
            }
        } catch (ZipException | EOFException | NumberFormatException damaged) {
            entries.put(name, Observed.of("unreadable"));
        }
    }

    /** A jar of the build's own is opened where another holds it, since its bytes have the times of its entries. */
    private void addEntry(String archive, String name, InputStream content) throws IOException {
        String whole = archive + " " + name;
        if (ZIP.matcher(name).matches() && ownNames.contains(name.substring(name.lastIndexOf('/') + 1))) {
            ZipInputStream zip = new ZipInputStream(content, ISO_8859_1);
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                addEntry(whole, entry.getName(), zip);
            }
        } else if (!name.endsWith(".mvn/extensions.xml")) {
            entries.put(TIME_STAMP.matcher(whole).replaceAll("(time)"), Observed.ofContent(content));
        }
    }

    /** The JDK reads no tar. An entry is a header with its name and size, and then its content in whole blocks. */
    private void addTar(String archive, InputStream in) throws IOException {
        String longName = "";
        for (byte[] header = in.readNBytes(TAR_BLOCK);
                header.length == TAR_BLOCK && header[0] != 0;
                header = in.readNBytes(TAR_BLOCK)) {
            byte[] content =
                    in.readNBytes(Integer.parseInt(field(header, 124, 12).strip(), 8));
            in.readNBytes(Math.floorMod(-content.length, TAR_BLOCK));
            char type = (char) header[156];
            if (type == 'L') {
                longName = field(content, 0, content.length);
            } else if (type == 'x') {
                longName = field(content, 0, content.length).replaceFirst("(?s).*? path=([^\n]*).*|.*", "$1");
            } else {
                addEntry(
                        archive,
                        longName.isEmpty() ? field(header, 0, 100) : longName,
                        new ByteArrayInputStream(content));
                longName = "";
            }
        }
    }

    private static String field(byte[] bytes, int start, int length) {
        return new String(bytes, start, length, UTF_8).replaceFirst("(?s)\0.*", "");
    }
}
