package dev.rune.inputs.incremental;

import static java.util.stream.Collectors.toSet;

import dev.rune.cache.key.Key;
import dev.rune.cache.key.Roots;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** What has changed in a compilation's inputs since its last result. */
public final class Edits {
    /** The sources that were changed, added or deleted. */
    final Set<Path> sources = new TreeSet<>();

    /** The paths of the class files on the class path whose API has changed, or that were added or deleted. */
    final Set<String> classes = new TreeSet<>();

    /**
     * Compares two keys, and throws if they differ in more than sources and the API of classes.
     *
     * @param paths gives the path that a part of a key is named after
     * @param roots the source roots
     * @param classPath the folders and archives whose classes the key has one by one
     */
    public Edits(
            Map<String, String> before,
            Map<String, String> now,
            Function<String, Path> paths,
            List<Path> roots,
            List<String> classPath)
            throws NeedsWhole {
        if (before.isEmpty()) {
            throw new NeedsWhole("no earlier result is stored");
        }

        Set<String> foldersBefore = foldersOf(before.keySet());
        Set<String> foldersNow = foldersOf(now.keySet());
        for (String part : Key.differences(before, now)) {
            String label = Roots.label(part);
            Path path = paths.apply(part);
            boolean isSource = part.endsWith(".java") && roots.stream().anyMatch(path::startsWith);
            boolean isClass = part.endsWith(".class")
                    && classPath.stream()
                            .anyMatch(element -> path.startsWith(element) || path.startsWith(element + "!"));
            if ((!isSource && !isClass) || part.matches(".*/(module|package)-info\\.\\w+")) {
                throw new NeedsWhole(label + " has changed");
            }
            // An import of a whole package names no class, and a new package can shadow a library's or clash with a
            // module's.
            if (!foldersNow.contains(folderOf(part)) || !foldersBefore.contains(folderOf(part))) {
                throw new NeedsWhole("the package of " + label + " has come or gone");
            }
            if (isSource) {
                sources.add(path);
            } else {
                classes.add(part);
            }
        }
    }

    /** A package with nothing but its {@code package-info} does not exist for a compiler. */
    static Set<String> foldersOf(Set<String> paths) {
        return paths.stream()
                .filter(part -> !part.contains("/package-info."))
                .map(Edits::folderOf)
                .collect(toSet());
    }

    private static String folderOf(String part) {
        return part.substring(0, part.lastIndexOf('/') + 1);
    }
}
