package dev.rune.maven.affected;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files that differ between a base's merge base with HEAD and the working tree, untracked ones too. */
final class Changes {
    /** The repository's folder, with links resolved. The files' names start there. */
    final Path root;

    final Set<String> files = new TreeSet<>();
    final Base base;
    private final Git git;

    Changes(Git inProject, String given) throws IOException {
        base = new Base(inProject, given);
        root = base.root;
        git = inProject.in(root);
        for (String mergeBase : base.mergeBases) {
            // A file that has moved must show under both its names.
            add(git.call("diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none", mergeBase, "--"));
        }
        if (!base.mergeBases.isEmpty()) {
            add(git.call("ls-files", "-z", "--others", "--exclude-standard"));
        }
    }

    /** Returns a POM's text at the base, without its comments. It is empty if the file was not there. */
    String textAtBase(String pom) throws IOException {
        Optional<String> blob = git.attempt("rev-parse", "--verify", "--quiet", base.mergeBases.get(0) + ":" + pom);
        return blob.isEmpty() ? "" : git.call("cat-file", "blob", blob.get()).replaceAll("(?s)<!--.*?-->", "");
    }

    private void add(String names) {
        Stream.of(names.split("\0", -1)).filter(name -> !name.isEmpty()).forEach(files::add);
    }
}
