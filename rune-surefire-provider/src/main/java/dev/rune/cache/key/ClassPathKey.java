package dev.rune.cache.key;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.store.Fields;
import dev.rune.cache.store.Hashes;
import dev.rune.trace.Access;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Puts a class path into a key. Folders and the build's own jars are keyed file by file, and other archives whole. */
public final class ClassPathKey {
    /** Matches the attributes of a manifest that a JVM or a compiler uses. */
    private static final Pattern USED_ATTRIBUTE = Pattern.compile(
            "(?i)Class-Path|Multi-Release|Automatic-Module-Name|Sealed|(Specification|Implementation)-(Title|Version|Vendor)");

    private static final Pattern EXTENDS_PROCESSOR = Pattern.compile(
            "/META-INF/services/(javax\\.annotation\\.processing|com\\.sun\\.source|lombok|org\\.mapstruct|com\\.google\\.auto)\\.");

    private final List<Path> elements;
    private final Predicate<Path> isBuiltHere;

    public ClassPathKey(List<Path> elements, Predicate<Path> isBuiltHere) {
        this.elements = elements;
        this.isBuiltHere = isBuiltHere;
    }

    /** Returns the elements that are keyed file by file. */
    public List<String> listed() {
        return elements.stream().filter(this::isListed).map(Path::toString).collect(toList());
    }

    /** Keys every file's name, so that a failed look-up counts too. This is enough for tests, whose reads are traced. */
    public void putListing(Key key) throws IOException {
        put(key, ClassPathKey::isReadAtStart, element -> true);
    }

    /** Keys what a JVM can use of the class path without the tracer seeing it, such as the names in an archive. */
    public void putUntraced(Key key) throws IOException {
        put(key, ClassPathKey::isReadAtStart, Files::isRegularFile);
    }

    /** Keys the content of the wanted files, and of a manifest only what is used. */
    private void putContent(Key key, Predicate<String> wanted) throws IOException {
        put(
                key,
                name -> !name.equals(JarFile.MANIFEST_NAME) && !name.startsWith("META-INF/maven/") && wanted.test(name),
                element -> false);
    }

    /**
     * Keys classes by their API, which is all that a compiler reads of them. Processors may also read the other files,
     * and run the reactor's classes where those extend them.
     */
    public void putApi(Key key, boolean forProcessors) throws IOException {
        putContent(
                key,
                name -> name.endsWith(".java")
                        || name.endsWith("module-info.class")
                        || (forProcessors && !name.endsWith(".class")));
        boolean mayRun = forProcessors && anyService(key);
        for (Path element : elements) {
            if (isListed(element)) {
                String prefix = key.roots().name(element) + (Files.isRegularFile(element) ? Access.IN_ARCHIVE : "/");
                forEachClass(element, (name, bytes) -> {
                    String hash = mayRun
                            ? Hashes.of(new ByteArrayInputStream(bytes))
                            : key.contents().ofApi(bytes, forProcessors);
                    if (!hash.isEmpty()) {
                        key.putHashed(prefix + name, hash);
                    }
                });
            }
        }
    }

    /** True if the reactor's files in the key declare a service of one of the processors that Rune knows. */
    private static boolean anyService(Key key) {
        return key.parts.keySet().stream()
                .anyMatch(part -> EXTENDS_PROCESSOR.matcher(part).find());
    }

    /** Visits the classes of a folder or an archive, apart from module descriptors. */
    public static void forEachClass(Path element, ClassVisit visit) throws IOException {
        Predicate<String> isClass = name -> name.endsWith(".class") && !name.endsWith("module-info.class");
        if (!Files.isRegularFile(element)) {
            for (String name : Contents.filesIn(element)) {
                if (isClass.test(name)) {
                    visit.take(name, Files.readAllBytes(element.resolve(name)));
                }
            }
            return;
        }
        try (ZipFile zip = new ZipFile(element.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (isClass.test(entry.getName())) {
                    try (DataInputStream in = new DataInputStream(zip.getInputStream(entry))) {
                        visit.take(entry.getName(), Fields.readBytes(in, (int) entry.getSize()));
                    }
                }
            }
        }
    }

    private boolean isListed(Path element) {
        return !Files.isRegularFile(element)
                || (isBuiltHere.test(element) && element.toString().endsWith(".jar"));
    }

    private void put(Key key, Predicate<String> byContent, Predicate<Path> withAllNames) throws IOException {
        for (Path element : elements) {
            key.put("the order of the class path", element.toString());
            if (!isListed(element)) {
                key.putArchive(element);
            } else if (Files.isRegularFile(element)) {
                putArchive(key, element, byContent, withAllNames.test(element));
            } else {
                putFolder(key, element, byContent, withAllNames.test(element));
            }
        }
    }

    private static void putFolder(Key key, Path folder, Predicate<String> byContent, boolean allNames)
            throws IOException {
        String prefix = key.roots().name(folder) + "/";
        for (String name : Contents.filesIn(folder)) {
            if (byContent.test(name)) {
                key.putHashed(prefix + name, key.contents().of(folder.resolve(name)));
            } else if (allNames) {
                key.putHashed(prefix + name, "");
            }
        }
    }

    private static void putArchive(Key key, Path archive, Predicate<String> byContent, boolean allNames)
            throws IOException {
        String prefix = key.roots().name(archive) + Access.IN_ARCHIVE;
        try (JarFile jar = new JarFile(archive.toFile(), false)) {
            if (allNames) {
                jar.stream().forEach(entry -> key.putHashed(prefix + entry.getName(), ""));
            }
            Manifest manifest = jar.getManifest();
            if (manifest != null) {
                SortedMap<String, String> used = new TreeMap<>();
                addUsed("", manifest.getMainAttributes(), used);
                manifest.getEntries().forEach((section, attributes) -> addUsed(section, attributes, used));
                key.putHashed(prefix + JarFile.MANIFEST_NAME, Hashes.of(used));
            }
        }
        key.contents().ofEntries(archive, byContent).forEach((name, hash) -> key.putHashed(prefix + name, hash));
    }

    private static void addUsed(String section, Attributes attributes, Map<String, String> used) {
        attributes.forEach((name, value) -> {
            if (USED_ATTRIBUTE.matcher(name.toString()).matches()) {
                used.put(section + ":" + name, value.toString());
            }
        });
    }

    /** The module system reads these files before any agent starts, so the tracer can't see that. */
    private static boolean isReadAtStart(String name) {
        return name.endsWith("module-info.class") || name.startsWith("META-INF/services/");
    }

    /** Takes a class file's path in its folder or archive, and its content. */
    public interface ClassVisit {
        void take(String name, byte[] bytes) throws IOException;
    }
}
