package dev.rune.worker;

import dev.rune.model.Counts;
import dev.rune.report.FailsafeSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;

/** Failsafe leaves the verdict on tests to its verify goal, through a file to which each execution of a build adds. */
final class FailsafeHandover {
    private static final String FAILSAFE_HAS_RUN = "failsafe-in-progress";

    private final SurefireSettings settings;
    private final Map<String, Object> pluginContext;

    FailsafeHandover(MavenSession session, SurefireSettings settings) {
        this.settings = settings;
        pluginContext = session.getPluginContext(
                settings.goal().getMojoDescriptor().getPluginDescriptor(), session.getCurrentProject());
    }

    /** Does nothing for Surefire. */
    void removeStaleSummary() throws IOException {
        if (SurefireSettings.isFailsafe(settings.goal())
                && !pluginContext.containsKey(FAILSAFE_HAS_RUN)
                && Files.isRegularFile(file())) {
            Files.delete(file());
        }
    }

    void addToSummary(Counts counts, boolean tooFlaky, Optional<String> fatal) throws IOException {
        pluginContext.put(FAILSAFE_HAS_RUN, FAILSAFE_HAS_RUN);
        FailsafeSummary summary = FailsafeSummary.read(file());
        summary.add(counts);
        if (tooFlaky) {
            summary.countAsFailures(counts.flakyOutsideQuarantine());
        }
        fatal.ifPresent(summary::setFailure);
        summary.write(file());
    }

    private Path file() {
        return settings.configuration().file("summaryFile");
    }
}
