package dev.rune.maven.affected;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pull request that a CI server is building, as the server's environment variables describe it. */
final class PullRequest {
    /** Each entry is a variable that is set only for a pull request, and the variable that names the target branch. */
    private static final List<Map.Entry<String, String>> SERVERS = List.of(
            targetIn("CHANGE_TARGET"),
            targetIn("ghprbTargetBranch"),
            targetIn("GITHUB_BASE_REF"),
            targetIn("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
            targetIn("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME"),
            targetIn("SYSTEM_PULLREQUEST_TARGETBRANCH"),
            targetIn("SYSTEM_PULLREQUEST_TARGETBRANCHNAME"),
            targetIn("BITBUCKET_PR_DESTINATION_BRANCH"),
            targetIn("BUILDKITE_PULL_REQUEST_BASE_BRANCH"),
            targetIn("CODEBUILD_WEBHOOK_BASE_REF"),
            targetIn("CIRRUS_BASE_BRANCH"),
            targetIn("BITRISEIO_GIT_BRANCH_DEST"),
            targetIn("bamboo_repository_pr_targetBranch"),
            Map.entry("gitlabMergeRequestIid", "gitlabTargetBranch"),
            Map.entry("TRAVIS_PULL_REQUEST", "TRAVIS_BRANCH"),
            Map.entry("APPVEYOR_PULL_REQUEST_NUMBER", "APPVEYOR_REPO_BRANCH"),
            Map.entry("DRONE_PULL_REQUEST", "DRONE_TARGET_BRANCH"),
            Map.entry("CI_COMMIT_PULL_REQUEST", "CI_COMMIT_TARGET_BRANCH"),
            Map.entry("SEMAPHORE_GIT_PR_NUMBER", "SEMAPHORE_GIT_BRANCH"),
            Map.entry("CHANGE_ID", "CHANGE_TARGET"),
            // CircleCI has no variable for the target.
            Map.entry("CIRCLE_PULL_REQUEST", ""));

    private static final String MERGE_QUEUE = "refs/heads/gh-readonly-queue/(.+)/pr-\\d+-\\p{XDigit}+";

    /** The branch's name, or empty if the server does not give it. */
    final String target;

    private final Map<String, String> environment;

    private PullRequest(String target, Map<String, String> environment) {
        this.target = target;
        this.environment = environment;
    }

    static Optional<PullRequest> in(Map<String, String> environment) {
        String ref = environment.getOrDefault("GITHUB_REF", "");
        return SERVERS.stream()
                .filter(server -> !environment.getOrDefault(server.getKey(), "").matches("|false"))
                .map(server -> environment.getOrDefault(server.getValue(), "").replaceFirst("^refs/heads/", ""))
                .findFirst()
                .or(() -> Optional.of(ref.replaceFirst(MERGE_QUEUE, "$1")).filter(branch -> !branch.equals(ref)))
                .map(target -> new PullRequest(target, environment));
    }

    /**
     * The revisions that stand for the target in this clone, or none if it was not fetched. A fork's clone has several
     * remotes, and nothing tells which one the request is made to, so each counts.
     */
    List<String> bases(Git git) throws IOException {
        if (target.isEmpty()) {
            return List.of();
        }
        List<String> remote = git.call("for-each-ref", "--format=%(refname)", "refs/remotes")
                .lines()
                .filter(ref -> ref.replaceFirst("^refs/remotes/[^/]+/", "").equals(target))
                .collect(toList());
        if (!remote.isEmpty()) {
            return remote;
        }
        // GitLab and GitHub fetch no branch, but the target's commit may be in the history that they do fetch.
        String forkPoint = environment.getOrDefault("CI_MERGE_REQUEST_DIFF_BASE_SHA", "");
        boolean onGitHubsMerge = environment.getOrDefault("GITHUB_REF", "").matches("refs/pull/\\d+/merge")
                && git.commit("HEAD").equals(Optional.of(environment.getOrDefault("GITHUB_SHA", "")));
        String standIn =
                onGitHubsMerge ? "HEAD^1" : forkPoint.matches("\\p{XDigit}+") ? forkPoint : "refs/heads/" + target;
        return git.commit(standIn).stream().collect(toList());
    }

    private static Map.Entry<String, String> targetIn(String variable) {
        return Map.entry(variable, variable);
    }
}
