package dev.rune.run.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rune.maven.surefire.SurefireSettings;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/** The temporary files of one lease. */
final class LeaseFiles {
    /** The lease's name, which differs from that of any lease that runs at the same time. */
    final String name;

    private final Path prefix;
    private final String summaryName;

    /**
     * Surefire skips an execution whose configuration it has already run. So the names are the same wherever the
     * user's configuration is, and differ for each follow-up.
     */
    LeaseFiles(Path tempFolder, SurefireSettings settings, Purpose purpose) {
        String overridden = Stream.of(
                        "forkCount",
                        "reuseForks",
                        "forkMode",
                        "rerunFailingTestsCount",
                        "forkedProcessTimeoutInSeconds")
                .map(settings.configuration::text)
                .collect(joining(" "));
        name = purpose.isUsersOwn()
                ? nameOf(settings.project.getId() + purpose + overridden)
                : UUID.randomUUID().toString();
        prefix = tempFolder.resolve(name);
        summaryName = nameOf(settings.configuration.text("summaryFile"));
    }

    private static String nameOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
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
