package dev.rune.maven.affected;

import dev.rune.option.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /** What the changes are counted from, as the user would name it. */
    final String base;

    /** Why the changes can't be known, or else empty. */
    final String unknown;

    private final Git git;
    private final List<String> mergeBases = new ArrayList<>();

    /** Finds the changes. Without a value, the base is the pull request's target, or else the commit before HEAD. */
    Changes(Git inProject, String given) throws IOException {
        root = Path.of(inProject.call("rev-parse", "--show-toplevel")).toRealPath();
        git = inProject.in(root);
        boolean bare = given.equals(Option.BARE);
        Optional<PullRequest> request = git.pullRequest().filter(any -> bare);
        base = request.map(found -> found.target).orElse(bare ? "HEAD~1" : given);
        unknown = request.isPresent() ? addMergeBases(request.get()) : addMergeBases(base);
        for (String mergeBase : mergeBases) {
            // A file that has moved must show under both its names.
            add(git.call("diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none", mergeBase, "--"));
        }
        if (!mergeBases.isEmpty()) {
            add(git.call("ls-files", "-z", "--others", "--exclude-standard"));
        }
    }

    /** Returns a POM's text at the base, without its comments. It is empty if the file was not there. */
    String textAtBase(String pom) throws IOException {
        Optional<String> blob = git.attempt("rev-parse", "--verify", "--quiet", mergeBases.get(0) + ":" + pom);
        return blob.isEmpty() ? "" : git.call("cat-file", "blob", blob.get()).replaceAll("(?s)<!--.*?-->", "");
    }

    /** Returns why the changes can't be known, or else empty. */
    private String addMergeBases(PullRequest request) throws IOException {
        List<String> revisions = request.bases(git);
        if (revisions.isEmpty()) {
            return base.isEmpty()
                    ? "the CI server does not name this pull request's target. rune.affected takes it as a value"
                    : "this clone lacks the pull request's target " + base + ". The job can fetch it first";
        }
        for (String revision : revisions) {
            String obstacle = addMergeBases(revision);
            if (!obstacle.isEmpty()) {
                return obstacle;
            }
        }
        // A request that is built again after it was merged would seem to change nothing.
        return mergeBases.contains(git.commit("HEAD").orElse(""))
                ? "the pull request's target " + base + " already has all its commits"
                : "";
    }

    private String addMergeBases(String revision) throws IOException {
        Optional<String> commit = git.commit(revision);
        Optional<String> found =
                commit.isEmpty() ? Optional.empty() : git.attempt("merge-base", "--all", commit.get(), "HEAD");
        found.orElse("").lines().forEach(mergeBases::add);
        return found.isEmpty() ? whyNoMergeBase(commit.isPresent()) : "";
    }

    private String whyNoMergeBase(boolean exists) throws IOException {
        boolean shallow = git.call("rev-parse", "--is-shallow-repository").equals("true");
        // What a shallow clone lacks may well exist: an ancestor of what it has, or a commit that is named by its id.
        boolean cutOff = shallow
                && (exists
                        || COMMIT_ID.matcher(base).matches()
                        || git.commit(base.replaceFirst("[~^].*", "")).isPresent());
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
