package dev.rune.maven.surefire;

import dev.rune.model.Counts;
import dev.rune.report.files.FailsafeSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Failsafe leaves the verdict on tests to its verify goal, through a file to which each execution of a build adds. */
public final class FailsafeHandover {
    private static final String FAILSAFE_HAS_RUN = "failsafe-in-progress";

    private final SurefireSettings settings;
    private final Map<String, Object> pluginContext;

    public FailsafeHandover(SurefireSettings settings) {
        this.settings = settings;
        pluginContext = settings.session.getPluginContext(
                settings.goal.getMojoDescriptor().getPluginDescriptor(), settings.project);
    }

    /** Removes Failsafe's summary from an earlier build. It does nothing for Surefire. */
    public void removeStaleSummary() throws IOException {
        if (SurefireSettings.isFailsafe(settings.goal)
                && !pluginContext.containsKey(FAILSAFE_HAS_RUN)
                && Files.isRegularFile(file())) {
            Files.delete(file());
        }
    }

    public void addToSummary(Counts counts, boolean tooFlaky, Optional<String> fatal) throws IOException {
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
        return settings.configuration.file("summaryFile");
    }
}
