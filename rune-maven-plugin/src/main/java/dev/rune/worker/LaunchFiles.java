package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** The temporary files of one call of Surefire. */
final class LaunchFiles {
    private final String name;
    private final Path prefix;
    private final String summaryName;

    /**
     * Surefire skips an execution whose configuration it has already run. So the names are the same wherever the
     * user's configuration is, and differ for each follow-up.
     */
    LaunchFiles(Path tempFolder, MavenProject project, SurefireSettings settings, Purpose purpose) {
        String overridden = Stream.of(
                        "forkCount",
                        "reuseForks",
                        "forkMode",
                        "rerunFailingTestsCount",
                        "forkedProcessTimeoutInSeconds")
                .map(settings.configuration()::text)
                .collect(joining(" "));
        name = purpose.isUsersOwn()
                ? nameOf(project.getId() + purpose + overridden)
                : UUID.randomUUID().toString();
        prefix = tempFolder.resolve(name);
        summaryName = nameOf(settings.configuration().text("summaryFile"));
    }

    private static String nameOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    /** Differs from that of any call that runs at the same time. */
    String name() {
        return name;
    }

    Path ticket() {
        return Path.of(prefix + "-ticket");
    }

    /** Where Failsafe says how its JVMs ended. Rune writes the real summary. */
    Path summary() {
        return Path.of(prefix + "-" + summaryName + ".xml");
    }

    Path reports() {
        return Path.of(prefix + "-reports");
    }
}
