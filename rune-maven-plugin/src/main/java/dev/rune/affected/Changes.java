package dev.rune.affected;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that differ between a base's merge base with HEAD and the working tree, untracked ones too. */
final class Changes {
    private static final Pattern COMMIT_ID = Pattern.compile("\\p{XDigit}{7,64}");

    /** The repository's folder, with links resolved. The files' names start there. */
    final Path root;

    final Set<String> files = new TreeSet<>();

    /** Why the changes can't be known, or else empty. */
    final String unknown;

    private final Git git;
    private final List<String> mergeBases;

    Changes(Git inProject, String base) throws IOException {
        root = Path.of(inProject.call("rev-parse", "--show-toplevel")).toRealPath();
        git = inProject.in(root);
        Optional<String> commit = commit(base);
        mergeBases = commit.isEmpty()
                ? List.of()
                : git.attempt("merge-base", "--all", commit.get(), "HEAD")
                        .orElse("")
                        .lines()
                        .collect(toList());
        unknown = mergeBases.isEmpty() ? whyNoMergeBase(base, commit.isPresent()) : "";
        for (String mergeBase : mergeBases) {
            // A file that has moved must show under both its names.
            add(git.call("diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none", mergeBase, "--"));
        }
        if (!mergeBases.isEmpty()) {
            add(git.call("ls-files", "-z", "--others", "--exclude-standard"));
        }
    }

    /** Without XML's comments, and empty if the file was not there. */
    String textAtBase(String pom) throws IOException {
        Optional<String> blob = git.attempt("rev-parse", "--verify", "--quiet", mergeBases.get(0) + ":" + pom);
        return blob.isEmpty() ? "" : git.call("cat-file", "blob", blob.get()).replaceAll("(?s)<!--.*?-->", "");
    }

    private Optional<String> commit(String revision) throws IOException {
        return git.attempt("rev-parse", "--verify", "--quiet", revision + "^{commit}");
    }

    private String whyNoMergeBase(String base, boolean exists) throws IOException {
        boolean shallow = git.call("rev-parse", "--is-shallow-repository").equals("true");
        // What a shallow clone lacks may well exist: an ancestor of what it has, or a commit that is named by its id.
        boolean cutOff = shallow
                && (exists
                        || COMMIT_ID.matcher(base).matches()
                        || commit(base.replaceFirst("[~^].*", "")).isPresent());
        if (cutOff) {
            return "this shallow clone has no merge base with " + base + ". git fetch --unshallow gets it";
        }
        if (exists) {
            return "HEAD has no merge base with " + base;
        }
        throw new IOException(
                "The git base " + base + " does not exist in " + root + ". A CI job may have to fetch it first.");
    }

    private void add(String names) {
        Stream.of(names.split("\0", -1)).filter(name -> !name.isEmpty()).forEach(files::add);
    }
}
