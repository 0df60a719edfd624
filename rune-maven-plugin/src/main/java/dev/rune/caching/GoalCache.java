package dev.rune.caching;

import dev.rune.cache.CachedWork;
import dev.rune.cache.Uncacheable;
import dev.rune.dispatch.Dispatcher;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Passes over a linter or a writer of metadata while the files are as its last successful run left them. */
public final class GoalCache {
    /** These go by files and their parameters alone, and leave nothing in Maven's memory for a later goal. */
    private static final Set<String> GOALS = Set.of(
            "biz.aQute.bnd:bnd-maven-plugin:bnd-process",
            "com.diffplug.spotless:spotless-maven-plugin:apply",
            "com.diffplug.spotless:spotless-maven-plugin:check",
            "de.thetaphi:forbiddenapis:check",
            "de.thetaphi:forbiddenapis:testCheck",
            "io.spring.javaformat:spring-javaformat-maven-plugin:validate",
            "org.apache.felix:maven-bundle-plugin:manifest",
            "org.apache.maven.plugins:maven-checkstyle-plugin:check",
            "org.apache.rat:apache-rat-plugin:check",
            "org.basepom.maven:duplicate-finder-maven-plugin:check",
            "org.codehaus.mojo:animal-sniffer-maven-plugin:check",
            "org.eclipse.sisu:sisu-maven-plugin:main-index",
            "org.eclipse.sisu:sisu-maven-plugin:test-index");

    private final BuildCache cache;
    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution goal;
    private final OptionValues options;

    /** The session's current project is the module. */
    public GoalCache(BuildCache cache, MavenSession session, MojoExecution goal) {
        this.cache = cache;
        this.session = session;
        this.goal = goal;
        project = session.getCurrentProject();
        options = new MavenOptions(session).ofModule();
    }

    /** The session's current project is the module. */
    public static boolean serves(MavenSession session, MojoExecution goal) {
        if (!GOALS.contains(GoalNames.fullName(goal))) {
            return false;
        }
        OptionValues options = new MavenOptions(session).ofModule();
        return options.get(Options.CACHE_GOALS).orElse(options.get(Options.CACHE))
                && !options.get(Options.SKIP)
                && goal.getForkedExecutions().isEmpty();
    }

    /** Returns true if the goal was passed over. */
    public boolean run(MavenLifecycle.Goals goals, Dispatcher dispatcher) throws Exception {
        goals.resolveFor(goal);
        CachedWork before;
        boolean hit;
        try {
            before = asItIsNow();
            hit = before.find(payload -> true).isPresent();
        } catch (IOException | RuntimeException e) {
            explainRefusal(e);
            goals.execute(goal);
            return false;
        }
        if (hit) {
            goals.standIn(
                    goal, () -> dispatcher.notice("Nothing has changed since this goal last ran (rune.cache.goals)."));
            return true;
        }
        cache.explain(options, label(), "runs: " + before.whyMissed());
        goals.execute(goal);
        try {
            // What it wrote is part of the stored key, so it runs again once that is gone.
            before.checkUnchanged(file -> file.startsWith(Modules.buildFolder(project)));
            asItIsNow().save(List.of(), (out, masks) -> {});
        } catch (IOException | RuntimeException e) {
            explainRefusal(e);
        }
        return false;
    }

    private CachedWork asItIsNow() throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        return new CachedWork(
                cache.open(),
                project.getGroupId() + ":" + label() + "@" + goal.getExecutionId(),
                cache.surroundings(jdk, Map.of(), Map.of()),
                Modules.buildFolder(project),
                new GoalInputs(session, goal, jdk));
    }

    private void explainRefusal(Exception e) {
        cache.explain(options, label(), "is not cached: " + Uncacheable.reason(e));
    }

    private String label() {
        return project.getArtifactId() + " (" + GoalNames.shortName(goal) + ")";
    }
}
