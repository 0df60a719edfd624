package dev.rune.worker;

import dev.rune.agent.ProviderAgent;
import dev.rune.dispatch.Dispatcher;
import dev.rune.jvm.JvmGroup;
import dev.rune.maven.GoalConfiguration;
import dev.rune.option.Arguments;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.maven.plugin.MojoExecution;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The user's execution of Surefire or Failsafe, with the few changes that make its JVMs work for Rune. */
final class WorkerGoal extends MojoExecution {
    private final Purpose purpose;
    private final JvmGroup jvms;
    private final JvmExtras extras;
    private final Dispatcher dispatcher;
    private final Set<String> hiddenClasses;
    private volatile boolean gated;

    WorkerGoal(
            ExecutionContext context,
            Purpose purpose,
            LaunchFiles files,
            Map<String, String> environment,
            JvmGroup jvms) {
        super(
                context.settings.goal().getMojoDescriptor(),
                context.settings.goal().getExecutionId(),
                context.settings.goal().getSource());
        SurefireSettings settings = context.settings;
        this.purpose = purpose;
        this.jvms = jvms;
        extras = context.extras;
        dispatcher = context.run.dispatcher;
        // Elsewhere the ticket is enough, and Surefire's scan still opens every package of a named module.
        hiddenClasses = purpose == Purpose.WHOLE_RUN && settings.isSplit() ? context.choice.leftOut : Set.of();
        GoalConfiguration original = settings.configuration();
        String agent = Arguments.quoted("-javaagent:" + ProviderAgent.jar() + "="
                + files.ticket().toUri().toASCIIString());
        String own = purpose.isUsersOwn()
                ? original.unevaluated("argLine")
                : purpose == Purpose.REPLAY
                        ? ProjectsJacoco.silenced(settings.argLine())
                        : ProjectsJacoco.appending(settings.argLine());
        // Rune does the retrying and keeps the deadlines.
        Map<String, String> changes =
                new HashMap<>(Map.of("rerunFailingTestsCount", "0", "forkedProcessTimeoutInSeconds", "0"));
        changes.put("argLine", agent + " " + own);
        if (SurefireSettings.isFailsafe(settings.goal())) {
            changes.put("summaryFile", files.summary().toString());
        } else {
            // Surefire sees no test fail, so all that it could ignore is a JVM that failed.
            changes.put("testFailureIgnore", "false");
        }
        int forks = purpose == Purpose.WHOLE_RUN && !context.splitsClasses ? context.forks : 1;
        if (forks < settings.forkCount()) {
            changes.put("forkCount", Integer.toString(forks));
        }
        if (!purpose.isUsersOwn()) {
            // Surefire deletes its tempDir when it ends, and another JVM of the module may be starting from it.
            changes.putAll(Map.of(
                    "failIfNoTests",
                    "false",
                    "reportsDirectory",
                    files.reports().toString(),
                    "tempDir",
                    "surefire-" + files.name()));
        }
        if (purpose != Purpose.WHOLE_RUN) {
            changes.put("reuseForks", "true");
            if (!original.text("forkMode").isEmpty()) {
                changes.put("forkMode", "once");
            }
        }
        changes.keySet().retainAll(getMojoDescriptor().getParameterMap().keySet());
        Xpp3Dom configuration = original.with(changes);
        GoalConfiguration.addEntries(configuration, "environmentVariables", environment);
        setLifecyclePhase(settings.goal().getLifecyclePhase());
        setConfiguration(configuration);
    }

    Purpose purpose() {
        return purpose;
    }

    JvmExtras extras() {
        return extras;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    JvmGroup jvms() {
        return jvms;
    }

    /** The classes that Surefire must not deal to its forks. */
    Set<String> hiddenClasses() {
        return hiddenClasses;
    }

    /** True if Surefire asks before it starts a JVM. */
    boolean isGated() {
        return gated;
    }

    void markGated() {
        gated = true;
    }
}
