package dev.rune.inputs;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Payload;
import dev.rune.maven.GoalNames;
import dev.rune.maven.Modules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** A linter or a writer of metadata. It is passed over while the files are as its last successful run left them. */
final class LinterWork implements CachedGoals.OfGoal {
    /** The goals that depend only on files and parameters, and leave nothing in Maven's memory for a later goal. */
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

    LinterWork(BuildCache cache, MavenSession session, MojoExecution goal) {
        this.cache = cache;
        this.session = session;
        this.goal = goal;
        project = session.getCurrentProject();
    }

    static boolean serves(MojoExecution goal) {
        return GOALS.contains(GoalNames.fullName(goal))
                && goal.getForkedExecutions().isEmpty();
    }

    @Override
    public CachedWork key(Cache stores) throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        return new CachedWork(
                stores,
                project.getGroupId() + ":" + label() + "@" + goal.getExecutionId(),
                cache.surroundings(jdk, Map.of(), Map.of()),
                Modules.buildFolder(project),
                new LinterInputs(session, goal, jdk));
    }

    /** Restores nothing: what the goal wrote is part of the key, so a hit means that it is in place. */
    @Override
    public void restore(Payload payload) {}

    @Override
    public Optional<String> save(CachedWork before) throws IOException {
        before.checkUnchanged(file -> file.startsWith(Modules.buildFolder(project)));
        return key(cache.open()).save(List.of(), (out, masks) -> {});
    }

    @Override
    public String label() {
        return project.getArtifactId() + " (" + GoalNames.shortName(goal) + ")";
    }

    @Override
    public void standIn() {
        cache.round.dispatcher.notice("Nothing has changed since this goal last ran (rune.cache.goals).");
    }
}
