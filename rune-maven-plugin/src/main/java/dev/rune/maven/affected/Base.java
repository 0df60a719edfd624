package dev.rune.maven.affected;

import dev.rune.option.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The commits that changes are counted from: the merge bases of HEAD with what the user or the CI server names. */
final class Base {
    private static final Pattern COMMIT_ID = Pattern.compile("\\p{XDigit}{7,64}");

    /** The repository's folder, with links resolved. */
    final Path root;

    /** The base as the user would name it. */
    final String name;

    /** Why the changes can't be known, or else empty. */
    final String unknown;

    final List<String> mergeBases = new ArrayList<>();
    private final Git git;

    /** Without a value, the base is the pull request's target, or else the commit before HEAD. */
    Base(Git inProject, String given) throws IOException {
        root = Path.of(inProject.call("rev-parse", "--show-toplevel")).toRealPath();
        git = inProject.in(root);
        boolean bare = given.equals(Option.BARE);
        Optional<PullRequest> request = git.pullRequest().filter(any -> bare);
        name = request.map(found -> found.target).orElse(bare ? "HEAD~1" : given);
        unknown = request.isPresent() ? addMergeBases(request.get()) : addMergeBases(name);
    }

    /** Returns why the changes can't be known, or else empty. */
    private String addMergeBases(PullRequest request) throws IOException {
        List<String> revisions = request.bases(git);
        if (revisions.isEmpty()) {
            return name.isEmpty()
                    ? "the CI server does not name this pull request's target. The option takes it as a value"
                    : "this clone lacks the pull request's target " + name + ". The job can fetch it first";
        }
        for (String revision : revisions) {
            String obstacle = addMergeBases(revision);
            if (!obstacle.isEmpty()) {
                return obstacle;
            }
        }
        // A request that is built again after it was merged would seem to change nothing.
        return mergeBases.contains(git.commit("HEAD").orElse(""))
                ? "the pull request's target " + name + " already has all its commits"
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
                        || COMMIT_ID.matcher(name).matches()
                        || git.commit(name.replaceFirst("[~^].*", "")).isPresent());
        if (cutOff) {
            return "this shallow clone has no merge base with " + name + ". git fetch --unshallow gets it";
        }
        if (exists) {
            return "HEAD has no merge base with " + name;
        }
        throw new IOException(
                "The git base " + name + " does not exist in " + root + ". A CI job may have to fetch it first.");
    }
}
