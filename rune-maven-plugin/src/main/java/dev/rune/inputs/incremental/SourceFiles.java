package dev.rune.inputs.incremental;

import static java.util.stream.Collectors.toSet;

import dev.rune.scan.ClassApi;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The sources that a clean compile would be given. */
final class SourceFiles {
    final Set<Path> all;

    private final Charset encoding;
    private final Map<String, Path> byPathBelowRoot = new HashMap<>();
    private final Map<Path, Set<String>> names = new HashMap<>();

    /** The edited sources may be gone. They are still found by their path, so that their old classes are known. */
    SourceFiles(Set<Path> all, Set<Path> edited, List<Path> roots, Charset encoding) throws NeedsWhole {
        this.all = all;
        this.encoding = encoding;
        for (Path source : edited) {
            if (!all.contains(source) && Files.exists(source)) {
                throw new NeedsWhole(source + " has changed, which is excluded but may be read");
            }
        }
        for (Path source : Stream.concat(all.stream(), edited.stream()).collect(toSet())) {
            for (Path root : roots) {
                if (source.startsWith(root)
                        && byPathBelowRoot.put(root.relativize(source).toString(), source) != null) {
                    throw new NeedsWhole("two source roots have " + root.relativize(source));
                }
            }
        }
    }

    /** Returns the source that a class was compiled from. */
    Path of(String classFile, ClassApi api) throws NeedsWhole {
        String name = api.sourceFile().isEmpty() ? Names.ofClass(classFile) + ".java" : api.sourceFile();
        Path source = byPathBelowRoot.get(classFile.substring(0, classFile.lastIndexOf('/') + 1) + name);
        if (source == null) {
            throw new NeedsWhole("the source of " + classFile + " is excluded, or not in its package's folder");
        }
        return source;
    }

    boolean mentionsAny(Path source, Set<String> wanted) throws IOException {
        Set<String> own = names.get(source);
        if (own == null) {
            own = Names.inSource(new String(Files.readAllBytes(source), encoding));
            names.put(source, own);
        }
        return own.stream().anyMatch(wanted::contains);
    }
}
