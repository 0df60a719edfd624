package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.UUID;
import org.apache.maven.project.MavenProject;

/** The temporary files of one call of Surefire. */
final class LaunchFiles {
    private final Path prefix;
    private final String summaryName;

    /**
     * Surefire skips an execution whose configuration it has already run. So the names are the same wherever the
     * user's configuration is, and differ for each follow-up.
     */
    LaunchFiles(Path tempFolder, MavenProject project, SurefireSettings settings, Purpose purpose) {
        prefix = tempFolder.resolve(
                purpose == Purpose.WHOLE_RUN
                        ? nameOf(project.getId())
                        : UUID.randomUUID().toString());
        summaryName = nameOf(settings.configuration().text("summaryFile"));
    }

    static String nameOf(String text) {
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
