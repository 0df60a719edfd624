package dev.rune.inputs.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.Contents;
import dev.rune.scan.ClassApi;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A compilation's class path. */
public final class Libraries {
    private static final int UTF8_TAG = 1;

    private final List<Path> all;
    private final List<String> listed;
    private final Contents contents;

    /** The listed elements are those of the reactor, whose classes the key has one by one. */
    public Libraries(List<Path> all, List<String> listed, Contents contents) {
        this.all = all;
        this.listed = listed;
        this.contents = contents;
    }

    void addListedTo(ApiGraph graph) throws IOException {
        for (String element : listed) {
            ClassPathKey.forEachClass(Path.of(element), (name, bytes) -> graph.add(name, new ClassApi(bytes)));
        }
    }

    /** Throws if a library uses the reactor's classes, since its API could then lead a source to a change. */
    void checkNoneUses(Collection<String> packages) throws IOException, NeedsWhole {
        for (Path archive : all) {
            for (String folder : listed.contains(archive.toString()) ? List.<String>of() : packages) {
                if (Boolean.parseBoolean(
                        contents.remembered("names " + folder, archive, true, () -> uses(archive, folder)))) {
                    throw new NeedsWhole(
                            "an API has changed, and " + archive.getFileName() + " uses classes in " + folder);
                }
            }
        }
    }

    private static String uses(Path archive, String folder) throws IOException {
        String wanted = new String(folder.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
        AtomicBoolean found = new AtomicBoolean();
        ClassPathKey.forEachClass(
                archive,
                (name, bytes) ->
                        found.set(found.get() || names(new String(bytes, StandardCharsets.ISO_8859_1), wanted)));
        return found.toString();
    }

    /** A class's name starts a text of the constant pool, after its tag and length, or follows an L in a descriptor. */
    private static boolean names(String classFile, String folder) {
        for (int at = classFile.indexOf(folder, 3); at >= 0; at = classFile.indexOf(folder, at + 1)) {
            if (classFile.charAt(at - 1) == 'L' || classFile.charAt(at - 3) == UTF8_TAG) {
                return true;
            }
        }
        return false;
    }
}
