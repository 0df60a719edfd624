package dev.rune.extension;

import static java.util.Objects.requireNonNull;

import dev.rune.addons.coverage.CoverageRules;
import dev.rune.extension.watch.Watch;
import dev.rune.inputs.incremental.CompilerHook;
import dev.rune.kinds.colocated.ColocatedHook;
import dev.rune.kinds.colocated.ColocatedTests;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.RequestedGoals;
import dev.rune.option.OptionException;
import dev.rune.option.Options;
import dev.rune.run.pool.SurefireHooks;
import dev.rune.spec.Request;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.lifecycle.internal.builder.Builder;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rune's way into Maven: it rewrites Rune's goals, checks the options, and selects Rune's builder. */
@Named("rune")
@Singleton
public final class RuneParticipant extends AbstractMavenLifecycleParticipant {
    private final PlexusContainer container;
    private final RuneBuilder builder;
    /** The components that are in the container already. A daemon keeps its container from build to build. */
    private final Set<String> addedComponents = ConcurrentHashMap.newKeySet();

    private volatile boolean coreExtension;

    @Inject
    public RuneParticipant(PlexusContainer container, RuneBuilder builder) {
        this.container = container;
        this.builder = builder;
    }

    /** Maven makes this call only to a core extension, and makes it even where there is no project. */
    @Override
    public void afterSessionStart(MavenSession session) throws MavenExecutionException {
        coreExtension = true;
        // A watch starts before the POMs are read, so that it outlasts a broken one.
        Watch.runIfAsked(session, container);
        rewriteGoals(session, session.getGoals());
    }

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        Watch.runIfAsked(session, container);
        MavenProject top = session.getTopLevelProject();
        String defaultGoals = top == null ? null : top.getDefaultGoal();
        boolean byDefault = session.getGoals().isEmpty() && defaultGoals != null && !defaultGoals.isBlank();
        List<String> goals = rewriteGoals(
                session, byDefault ? List.of(requireNonNull(defaultGoals).trim().split("\\s+")) : session.getGoals());
        if (!RequestedGoals.modes(goals).isEmpty()) {
            RequestedGoals.of(session).ask(RequestedGoals.modes(goals), RequestedGoals.runsTests(goals));
            goals = RequestedGoals.withoutModes(goals);
            session.getRequest().setGoals(goals);
        }
        // Co-located tests are separated even if no test runs, as the main sources would not compile with them.
        if (ColocatedTests.separate(session) && !coreExtension) {
            addOnce(new ColocatedHook(), MojoExecutionListener.class, "rune-colocated-from-pom");
        }
        boolean alreadyOn = RuneBuilder.ID.equals(session.getRequest().getBuilderId());
        if (alreadyOn || !session.getRequest().isProjectPresent() || !RequestedGoals.runsTests(goals)) {
            return;
        }
        MavenOptions maven = new MavenOptions(session);
        Narrowing narrowing = new Narrowing(session, maven);
        if (!checkOptions(session, maven)) {
            narrowing.checkStockMayRun("rune.skip is set");
            return;
        }
        if (CoverageRules.areAskedFor(session, maven)
                && !RequestedGoals.of(session).runsOnlyBenchmarks()
                && RequestedGoals.of(session).pass != Request.Pass.QUICK) {
            RequestedGoals.of(session).ask(Set.of(Request.Mode.COVERAGE), true);
        }
        Logger log = LoggerFactory.getLogger("dev.rune");
        Optional<String> obstacle = Obstacles.find(session, container, builder);
        if (obstacle.isPresent()) {
            narrowing.checkStockMayRun(obstacle.get());
            new UnrunTests(session, maven).checkWithoutRune(obstacle.get());
            log.warn("Rune steps aside and the build runs as stock: {}.{}", obstacle.get(), narrowing.idleOptions());
            return;
        }
        if (!coreExtension) {
            // Maven does not find these components in an extension that a POM declares, so Rune adds them.
            addOnce(builder, Builder.class, RuneBuilder.ID);
            addOnce(new SurefireHooks(), MojoExecutionListener.class, "rune-from-pom");
            addOnce(new ForkedTools(), MojoExecutionListener.class, "rune-tools-from-pom");
            addOnce(new CompilerHook(), MojoExecutionListener.class, "rune-compiler-from-pom");
        }
        session.getRequest().setBuilderId(RuneBuilder.ID);
        for (MavenProject project : session.getProjects()) {
            for (String name : maven.misplacedIn(project)) {
                log.warn(
                        "{} is an option of the whole build, so it has no effect in the POM of {}. Set it in that of {}, or with -D.",
                        name,
                        project.getArtifactId(),
                        maven.top().getArtifactId());
            }
        }
        narrowing.apply(goals);
        CoverageRules.check(session, maven, goals, log::warn);
        if (RequestedGoals.runsTestPhase(goals)) {
            new UnrunTests(session, maven).checkBesideSurefire();
        }
    }

    @Override
    public void afterSessionEnd(MavenSession session) {
        builder.sessionEnded(session);
    }

    private <T> void addOnce(T component, Class<T> role, String name) {
        if (addedComponents.add(name)) {
            container.addComponent(component, role, name);
        }
    }

    private static List<String> rewriteGoals(MavenSession session, List<String> goals) {
        RequestedGoals.of(session).isOnlyForTests |= RequestedGoals.areOnlyForTests(goals);
        RequestedGoals.of(session).makesNoArtifact |= RequestedGoals.makeNoArtifact(goals);
        List<String> rewritten = RequestedGoals.rewrite(goals, MavenRuntime.runeVersion());
        if (!rewritten.equals(goals)) {
            session.getRequest().setGoals(rewritten);
        }
        return rewritten;
    }

    /** Returns false, having checked nothing else, if every module says to skip Rune. */
    private static boolean checkOptions(MavenSession session, MavenOptions options) throws MavenExecutionException {
        try {
            if (session.getProjects().stream()
                    .allMatch(project -> options.of(project).get(Options.SKIP))) {
                return false;
            }
            session.getProjects().forEach(project -> options.of(project).check());
            return true;
        } catch (OptionException e) {
            throw RequestedGoals.refusal(String.valueOf(e.getMessage()));
        }
    }
}
