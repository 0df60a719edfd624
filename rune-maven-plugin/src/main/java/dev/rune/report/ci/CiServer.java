package dev.rune.report.ci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.report.Reporter;
import dev.rune.report.console.Terminal;
import dev.rune.report.console.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The CI server that a build runs on, as its environment tells. Only GitHub Actions gets more than the summary's file. */
public final class CiServer {
    /** GitHub drops all of a step's summary if it is larger. */
    private static final long MAX_STEP_SUMMARY_BYTES = 1 << 20;

    private final Map<String, String> environment;
    private final boolean isGitHub;

    public CiServer(Map<String, String> environment) {
        this.environment = environment;
        isGitHub = "true".equals(environment.get("GITHUB_ACTIONS"));
    }

    /** Returns a terminal on which no text is a command to the server. */
    public Terminal guarded(Terminal terminal) {
        return isGitHub ? new WorkflowGuard(terminal) : terminal;
    }

    /** The root is the folder that Maven builds. The terminal must not be guarded. */
    public List<Reporter> reporters(String title, Path root, Path ownFolder, Terminal terminal) {
        Reporter summary =
                new SummaryReporter(ownFolder.resolve("summary.md"), title, text -> addToJob(text, terminal));
        return isGitHub
                ? List.of(
                        summary,
                        new Annotations(root, repositoryOf(root), text -> terminal.write(Terminal.Kind.OUT, text)))
                : List.of(summary);
    }

    /** A failure is only a warning, since a build in a container may have the variable without the file. */
    private void addToJob(String summary, Terminal terminal) {
        String file = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
        byte[] bytes = ("\n" + summary).getBytes(UTF_8);
        try {
            if (isGitHub && !file.isEmpty()) {
                if (new File(file).length() + bytes.length > MAX_STEP_SUMMARY_BYTES) {
                    throw new IOException("this step's would be larger than 1 MB");
                }
                Files.write(Path.of(file), bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            terminal.warn("Rune cannot add to the job's summary: " + Words.printable(e.toString()));
        }
    }

    /** A workflow may check the repository out below its workspace. */
    private Path repositoryOf(Path root) {
        Path workspace = Path.of(environment.getOrDefault("GITHUB_WORKSPACE", ""));
        return Stream.iterate(root, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isDirectory(folder.resolve(".git")) || folder.equals(workspace))
                .findFirst()
                .orElse(root);
    }
}
