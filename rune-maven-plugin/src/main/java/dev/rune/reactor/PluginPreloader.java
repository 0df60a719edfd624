package dev.rune.reactor;

import static java.util.stream.Collectors.toList;

import dev.rune.inputs.CachedGoals;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.reactor.overlap.GoalRole;
import dev.rune.reactor.overlap.KnownGoals;
import dev.rune.session.Round;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.slf4j.LoggerFactory;

/**
 * Loads a module's later plugins while its first ones run. With the cache on, loading them is much of what is left of
 * a build, and no test JVM needs the other cores.
 */
final class PluginPreloader {
    private final Round round;
    private final KnownGoals known;
    private final Executor threads;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    PluginPreloader(Round round, KnownGoals known, Executor threads) {
        this.round = round;
        this.known = known;
        this.threads = threads;
    }

    /** The session's current project is the module. */
    void start(MavenSession session, List<MojoExecution> goals, Predicate<MojoExecution> mayBePassedOver) {
        MavenProject project = session.getCurrentProject();
        if (!round.maven.of(project).get(Options.CACHE)) {
            return;
        }
        List<MojoExecution> later = goals.stream()
                .filter(this::isWorthLoading)
                .filter(mayBePassedOver.negate())
                .filter(goal -> seen.add(goal.getPlugin().getId()))
                .collect(toList());
        // The first goal is left out, since the module's own thread is about to load its plugin.
        later.removeIf(goal -> goal == goals.get(0));
        if (!later.isEmpty()) {
            MavenSession own = session.clone();
            threads.execute(() -> later.forEach(goal -> load(own, project, goal)));
        }
    }

    /** False for plugins that a hit never loads, and for those that may need something that is yet to be built. */
    private boolean isWorthLoading(MojoExecution goal) {
        return known.roleOf(goal, Set.of()) != GoalRole.UNKNOWN
                && !CachedGoals.fillsClasses(goal)
                && !SurefireSettings.runsTests(goal)
                && !goal.getPlugin().isExtensions()
                && goal.getPlugin().getDependencies().isEmpty()
                && !goal.getVersion().endsWith("SNAPSHOT");
    }

    private void load(MavenSession session, MavenProject project, MojoExecution goal) {
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        try {
            round.lifecycle.inModule(round.reactor, session, project, () -> {
                round.lifecycle.loadPlugin(session, goal);
                return null;
            });
        } catch (Exception e) {
            // The goal meets the same fault when its turn comes, and reports it.
            LoggerFactory.getLogger("dev.rune")
                    .debug("Could not load {} early.", goal.getPlugin().getId(), e);
        }
    }
}
