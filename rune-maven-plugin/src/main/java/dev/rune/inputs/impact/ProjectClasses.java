package dev.rune.inputs.impact;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.ClassPathKey;
import dev.rune.scan.ClassCode;
import dev.rune.trace.use.Use;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The classes that the reactor puts on one class path, as they were when read. Names have slashes. */
final class ProjectClasses {
    static final String ABSENT = "absent";

    /** A class can be in several elements, or in one for each Java version. All its copies count. */
    private final NavigableMap<String, List<byte[]>> copies = new TreeMap<>();

    /** A 64-bit checksum of each class's files, which spares the parsing of a class that has not changed. */
    final Map<String, Long> checksums = new HashMap<>();

    private final Map<String, List<ClassCode>> parsed = new HashMap<>();

    ProjectClasses(List<String> elements) throws IOException {
        for (String element : elements) {
            ClassPathKey.forEachClass(Path.of(element), (file, bytes) -> {
                copies.computeIfAbsent(Use.classOf(file), first -> new ArrayList<>())
                        .add(bytes);
                checksums.merge(Use.classOf(file), checksum(bytes), (earlier, later) -> 31 * earlier + later);
            });
        }
    }

    boolean has(String name) {
        return copies.containsKey(name);
    }

    /** Returns 0 for a class that does not exist. */
    long checksumOf(String name) {
        return checksums.getOrDefault(name, 0L);
    }

    /** Returns a top-level class with all that are nested in it. */
    Set<String> nestOf(String name) {
        Set<String> nest =
                new HashSet<>(copies.subMap(name + '$', name + (char) ('$' + 1)).keySet());
        nest.add(name);
        return nest;
    }

    /** Returns the code of each copy, or of none if one can't be parsed. */
    List<ClassCode> code(String name) {
        return parsed.computeIfAbsent(name, first -> {
            try {
                return copies.getOrDefault(name, List.of()).stream()
                        .map(ClassCode::new)
                        .collect(toList());
            } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
                return List.of();
            }
        });
    }

    /** Returns a text that changes with the part of a class that is used. */
    String state(Use use) {
        if (!has(use.subject)) {
            return ABSENT;
        }
        if (use.kind == Use.Kind.BYTES || code(use.subject).isEmpty()) {
            return Long.toHexString(checksumOf(use.subject));
        }
        return code(use.subject).stream()
                .map(code -> use.kind == Use.Kind.METHOD
                        ? code.bodies.get(use.detail)
                        : use.kind == Use.Kind.HEADER ? code.header : code.shape)
                .map(part -> part == null ? ABSENT : part.digest)
                .collect(joining());
    }

    private static long checksum(byte[] bytes) {
        Checksum high = new CRC32();
        Checksum low = new CRC32C();
        high.update(bytes);
        low.update(bytes);
        return high.getValue() << Integer.SIZE | low.getValue();
    }
}
