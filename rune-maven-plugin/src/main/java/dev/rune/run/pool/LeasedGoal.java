package dev.rune.run.pool;

import dev.rune.addons.Attachment;
import dev.rune.agent.ProviderAgent;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.surefire.ProjectsJacoco;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Arguments;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoExecution;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The user's execution of Surefire or Failsafe, with the few changes that make its JVMs work for Rune. */
final class LeasedGoal extends MojoExecution {
    private static final Pattern AGENTS_OR_FEWER_MODULES = Pattern.compile("-javaagent|-agent|-Xrun|--limit-modules");

    final PlannedTests tests;
    final Purpose purpose;

    /** The lease that the call is for. A spare has none until a build takes it. */
    volatile @Nullable Lease lease;

    /** True if Surefire asks before it starts a JVM. */
    volatile boolean isGated;

    /** True if Surefire's log goes through Rune. */
    volatile boolean isHeard;

    /** Maven's system properties when Surefire last logged. It logs its totals just before its call ends. */
    volatile Properties propertiesAtLastLog = System.getProperties();

    LeasedGoal(PlannedTests tests, Purpose purpose, LeaseFiles files, Map<String, String> environment, int forks) {
        super(
                tests.settings.goal.getMojoDescriptor(),
                tests.settings.goal.getExecutionId(),
                tests.settings.goal.getSource());
        this.tests = tests;
        this.purpose = purpose;
        SurefireSettings settings = tests.settings;
        MojoExecution goal = settings.goal;
        GoalConfiguration original = settings.configuration;
        String agent = Arguments.quoted(agentOption(tests) + ProviderAgent.jar() + "="
                + files.ticket().toUri().toASCIIString());
        String own = purpose.isUsersOwn()
                ? original.unevaluated("argLine")
                : ProjectsJacoco.inFurtherJvm(settings.argLine(), purpose == Purpose.REPLAY);
        // Rune does the retrying and keeps the deadlines.
        Map<String, String> changes =
                new HashMap<>(Map.of("rerunFailingTestsCount", "0", "forkedProcessTimeoutInSeconds", "0"));
        changes.put("argLine", agent + " " + own);
        if (SurefireSettings.isFailsafe(goal)) {
            changes.put("summaryFile", files.summary().toString());
        } else {
            // Surefire sees no test fail, so this flag could only hide a JVM that failed.
            changes.put("testFailureIgnore", "false");
        }
        if (forks < settings.forkCount()) {
            changes.put("forkCount", Integer.toString(forks));
        }
        if (!purpose.isUsersOwn()) {
            changes.put("failIfNoTests", "false");
            changes.put("reportsDirectory", files.reports().toString());
            // Surefire deletes its tempDir when it ends, and another JVM of the module may be starting from it.
            changes.put("tempDir", "surefire-" + files.name);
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
        setLifecyclePhase(goal.getLifecyclePhase());
        setConfiguration(configuration);
    }

    /**
     * Both options load the same library, but -javaagent also asks for its module, so the JVM can't use its archived module
     * graph. -Xrun loads after any other agent. Some programs would take a third form, -agentlib, for a debugger.
     */
    private static String agentOption(PlannedTests tests) {
        String others = tests.settings.jvmOptions() + tests.attachments.jvmOptions(false);
        return tests.attachments.any(Attachment::wantsQuickStart)
                        && !AGENTS_OR_FEWER_MODULES.matcher(others).find()
                ? "-Xruninstrument:"
                : "-javaagent:";
    }
}
