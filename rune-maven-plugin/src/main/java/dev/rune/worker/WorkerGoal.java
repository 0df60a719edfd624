package dev.rune.worker;

import dev.rune.agent.ProviderAgent;
import dev.rune.maven.GoalConfiguration;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecution;

/** The user's execution of Surefire or Failsafe, with the few changes that make its JVMs work for Rune. */
final class WorkerGoal extends MojoExecution {
    WorkerGoal(SurefireSettings settings, List<String> jitFlags, Path ticket) {
        super(
                settings.goal().getMojoDescriptor(),
                settings.goal().getExecutionId(),
                settings.goal().getSource());
        GoalConfiguration original = settings.configuration();
        String agent =
                quoted("-javaagent:" + providerJar() + "=" + ticket.toUri().toASCIIString());
        Map<String, String> changes = new HashMap<>();
        // The user's options come last, where they win.
        changes.put("argLine", String.join(" ", jitFlags) + " " + agent + " " + original.unevaluated("argLine"));
        if (!SurefireSettings.isFailsafe(settings.goal())) {
            // Surefire sees no test fail, so all that it could ignore is a JVM that failed.
            changes.put("testFailureIgnore", "false");
        }
        if (settings.isDebugged()) {
            changes.put("forkCount", "1");
            changes.put("rerunFailingTestsCount", "0");
        }
        setLifecyclePhase(settings.goal().getLifecyclePhase());
        setConfiguration(original.with(changes));
    }

    private static Path providerJar() {
        URL location = ProviderAgent.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(location.toString()));
    }

    /** Surefire splits argLine at spaces outside quotes, and knows no escape character. */
    private static String quoted(String argument) {
        return "\"" + argument.replace("\"", "\"'\"'\"") + "\"";
    }
}
