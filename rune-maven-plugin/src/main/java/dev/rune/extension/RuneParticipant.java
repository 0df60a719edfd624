package dev.rune.extension;

import static java.util.Objects.requireNonNull;

import dev.rune.colocated.ColocatedHook;
import dev.rune.colocated.ColocatedTests;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.OptionException;
import dev.rune.option.Options;
import dev.rune.selection.Scope;
import dev.rune.worker.SurefireHooks;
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
    /** A daemon keeps its container, and with it what earlier builds added. */
    private final Set<String> addedComponents = ConcurrentHashMap.newKeySet();

    private volatile boolean coreExtension;

    @Inject
    public RuneParticipant(PlexusContainer container, RuneBuilder builder) {
        this.container = container;
        this.builder = builder;
    }

    /** Maven makes this call only to a core extension, but also where there is no project. */
    @Override
    public void afterSessionStart(MavenSession session) {
        coreExtension = true;
        rewriteGoals(session, session.getGoals());
    }

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        MavenProject top = session.getTopLevelProject();
        String defaultGoals = top == null ? null : top.getDefaultGoal();
        boolean byDefault = session.getGoals().isEmpty() && defaultGoals != null && !defaultGoals.isBlank();
        List<String> goals = rewriteGoals(
                session, byDefault ? List.of(requireNonNull(defaultGoals).trim().split("\\s+")) : session.getGoals());
        if (!RequestedGoals.modes(goals).isEmpty()) {
            Scope.of(session).ask(RequestedGoals.modes(goals), RequestedGoals.runsTests(goals));
            goals = RequestedGoals.withoutModes(goals);
            session.getRequest().setGoals(goals);
        }
        // Also where no test runs, as the main sources would not compile with tests among them.
        if (ColocatedTests.separate(session) && !coreExtension) {
            addOnce(new ColocatedHook(), MojoExecutionListener.class, "rune-colocated-from-pom");
        }
        boolean alreadyOn = RuneBuilder.ID.equals(session.getRequest().getBuilderId());
        if (alreadyOn || !session.getRequest().isProjectPresent() || !RequestedGoals.runsTests(goals)) {
            return;
        }
        if (!checkOptions(session)) {
            Narrowing.checkStockMayRun(session, "rune.skip is set");
            return;
        }
        if (CoverageRules.areAskedFor(session) && !Scope.of(session).runsOnlyBenchmarks()) {
            Scope.of(session).ask(Set.of(Scope.Mode.COVERAGE), true);
        }
        Logger log = LoggerFactory.getLogger("dev.rune");
        Optional<String> obstacle = Obstacles.find(session, container, builder);
        if (obstacle.isPresent()) {
            Narrowing.checkStockMayRun(session, obstacle.get());
            UnrunTests.checkWithoutRune(session, obstacle.get());
            log.warn(
                    "Rune steps aside and the build runs as stock: {}.{}",
                    obstacle.get(),
                    Narrowing.idleOptions(session));
            return;
        }
        if (!coreExtension) {
            // Maven looks for these outside the class loader of an extension that a POM declares.
            addOnce(builder, Builder.class, RuneBuilder.ID);
            addOnce(new SurefireHooks(), MojoExecutionListener.class, "rune-from-pom");
        }
        session.getRequest().setBuilderId(RuneBuilder.ID);
        Narrowing.apply(session, goals);
        CoverageRules.check(session, goals, log::warn);
        if (RequestedGoals.runsTestPhase(goals)) {
            UnrunTests.checkBesideSurefire(session);
        }
    }

    private <T> void addOnce(T component, Class<T> role, String name) {
        if (addedComponents.add(name)) {
            container.addComponent(component, role, name);
        }
    }

    private static List<String> rewriteGoals(MavenSession session, List<String> goals) {
        if (RequestedGoals.areOnlyForTests(goals)) {
            Scope.of(session).markOnlyForTests();
        }
        List<String> rewritten = RequestedGoals.rewrite(goals, MavenRuntime.runeVersion());
        if (!rewritten.equals(goals)) {
            session.getRequest().setGoals(rewritten);
        }
        return rewritten;
    }

    /** Returns false, having checked nothing else, if every module says to skip Rune. */
    private static boolean checkOptions(MavenSession session) throws MavenExecutionException {
        MavenOptions options = new MavenOptions(session);
        try {
            if (session.getProjects().stream()
                    .allMatch(project -> options.of(project).get(Options.SKIP))) {
                return false;
            }
            session.getProjects().forEach(project -> options.of(project).check());
            return true;
        } catch (OptionException e) {
            throw new MavenExecutionException(e.getMessage(), (Throwable) null);
        }
    }
}
