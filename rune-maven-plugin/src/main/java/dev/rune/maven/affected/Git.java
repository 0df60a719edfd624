package dev.rune.maven.affected;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Calls git in one folder. */
public final class Git {
    private final Path folder;
    private final Map<String, String> environment;

    public Git(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
    }

    /** Returns the id of HEAD's tree, or empty outside git. Unlike a commit's id, it is equal for each agent's own merge. */
    public String tree() {
        try {
            return attempt("rev-parse", "--verify", "--quiet", "HEAD^{tree}").orElse("");
        } catch (IOException noGit) {
            return "";
        }
    }

    /** Returns the files and whole folders under this one that git does not track, or none outside git. */
    public Set<Path> untracked() {
        try {
            return Stream.of(call("ls-files", "-z", "--others", "--directory").split("\0", -1))
                    .filter(name -> !name.isEmpty() && !name.equals("./"))
                    .map(folder::resolve)
                    .collect(toSet());
        } catch (IOException | InvalidPathException noGit) {
            return Set.of();
        }
    }

    /** Returns the repository's folder, if git tracks a file in this one. */
    public Optional<Path> repository() {
        try {
            return call("ls-files").isEmpty()
                    ? Optional.empty()
                    : Optional.of(Path.of(call("rev-parse", "--show-toplevel")));
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    /** The id of the commit that a revision names, if this clone has it. */
    Optional<String> commit(String revision) throws IOException {
        return attempt("rev-parse", "--verify", "--quiet", revision + "^{commit}");
    }

    Optional<PullRequest> pullRequest() {
        return PullRequest.in(environment);
    }

    public boolean isInPullRequest() {
        return pullRequest().isPresent();
    }

    /** Returns a git with an index and new objects of its own in a folder, which leaves the repository as it is. */
    Git withScratchIn(Path scratch) throws IOException {
        Path index = folder.resolve(call("rev-parse", "--git-path", "index"));
        if (Files.exists(index)) {
            // Git trusts an entry only if the index is younger than the file, so the copy keeps its time.
            Files.copy(index, scratch.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Path objects = scratch.resolve("objects");
        Files.writeString(
                Files.createDirectories(objects.resolve("info")).resolve("alternates"),
                folder.resolve(call("rev-parse", "--git-path", "objects")) + "\n");
        Map<String, String> own = new HashMap<>(environment);
        own.put("GIT_INDEX_FILE", scratch.resolve("index").toString());
        own.put("GIT_OBJECT_DIRECTORY", objects.toString());
        own.remove("GIT_DIFF_OPTS");
        return new Git(folder, own);
    }

    Git in(Path other) {
        return new Git(other, environment);
    }

    /** Returns what git prints, without its last line break. */
    String call(String... arguments) throws IOException {
        return run(arguments, false).orElseThrow();
    }

    /** Returns what git prints, or empty if git answers no, which it does by exiting with status 1. */
    Optional<String> attempt(String... arguments) throws IOException {
        return run(arguments, true);
    }

    private Optional<String> run(String[] arguments, boolean mayAnswerNo) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("git", "--no-optional-locks", "-c", "core.quotePath=false", "-c", "core.splitIndex=false"));
        command.addAll(List.of(arguments));
        Path errors = Files.createTempFile("rune-git", ".txt");
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment);
            Process git = builder.start();
            git.getOutputStream().close();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            if (git.waitFor() == 0) {
                return Optional.of(output.replaceFirst("\\r?\\n$", ""));
            }
            if (mayAnswerNo && git.exitValue() == 1) {
                return Optional.empty();
            }
            throw new IOException("git " + arguments[0] + " failed in " + folder + ": "
                    + new String(Files.readAllBytes(errors), UTF_8).strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while git ran", e);
        } finally {
            Files.deleteIfExists(errors);
        }
    }
}
