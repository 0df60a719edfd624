package dev.rune.extension.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rune.extension.watch.files.FileChange;
import dev.rune.extension.watch.files.Layout;
import dev.rune.inputs.CachedGoals;
import dev.rune.jvm.control.Stop;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.NestedBuilds;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.model.Outcome;
import dev.rune.option.Option;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.reactor.overlap.GoalRole;
import dev.rune.reactor.overlap.KnownGoals;
import dev.rune.report.Reporter;
import dev.rune.report.console.ProgressReporter;
import dev.rune.report.watch.RoundReport;
import dev.rune.report.watch.View;
import dev.rune.run.pool.Spares;
import dev.rune.session.Round;
import dev.rune.session.Watcher;
import dev.rune.spec.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** One of a round's two builds. */
public final class Pass implements Watcher {
    private static final Stop CUT = new Stop(Outcome.CANCELLED, "A later change has cut the round short");
    private static final Set<GoalRole> ONLY_JUDGE = EnumSet.of(GoalRole.CHECK, GoalRole.REPORT);

    /** Holds a build at its first module until it has something to do. */
    interface Turn {
        /** Returns the report of the round that the build is for, or empty if it is to build nothing. */
        Optional<RoundReport> await(MavenSession session, MavenOptions maven) throws IOException, InterruptedException;
    }

    private final Workspace workspace;
    private final View view;
    private final boolean isQuick;
    private final Turn turn;
    private final ProgressReporter progress;
    private final Set<MavenProject> built = ConcurrentHashMap.newKeySet();
    private @Nullable RoundReport report;
    private @Nullable Round round;
    private boolean isCut;
    private volatile boolean anyUntracedTests;

    /** True if the reactor has a plugin that it also uses, whose classes Maven would keep. */
    boolean buildsItsPlugins;

    /** The modules whose classes something else has changed during this build. */
    final Set<String> disturbed = ConcurrentHashMap.newKeySet();

    Pass(Workspace workspace, View view, boolean isQuick, Turn turn) {
        this.workspace = workspace;
        this.view = view;
        this.isQuick = isQuick;
        this.turn = turn;
        progress = new ProgressReporter(view.terminal(), Optional.empty(), Activities::now);
    }

    public static Optional<Pass> of(MavenSession session) {
        return Optional.ofNullable((Pass) session.getRequest().getData().get(Pass.class.getName()));
    }

    /** Runs the build, and returns its failures that no reporter has heard of. */
    List<Throwable> run(NestedBuilds builds, MavenExecutionRequest request) {
        Request asked = new Request();
        asked.pass = isQuick ? Request.Pass.QUICK : Request.Pass.CONFIRMING;
        request.getData().put(Request.class.getName(), asked);
        request.getData().put(Pass.class.getName(), this);
        try (progress) {
            List<Throwable> failures = builds.run(request);
            return round == null || (report != null && report.isGreen()) ? failures : List.of();
        } finally {
            if (isQuick) {
                built.forEach(this::noteOutputs);
            }
            // A spare keeps the request.
            request.getData().remove(Pass.class.getName());
        }
    }

    boolean hasBegun() {
        return report != null;
    }

    /** Returns false if the build is to end without building anything. */
    public boolean awaitTurn(MavenSession session, MavenOptions maven) throws IOException, InterruptedException {
        report = turn.await(session, maven).orElse(null);
        // Goals tell their own files from earlier builds' by this time.
        session.getRequest().setStartTime(Date.from(Instant.now()));
        return report != null;
    }

    public Spares spares() {
        return workspace.spares;
    }

    /** Stops the build without waiting. A goal that is running goes on to its end. */
    synchronized void cut() {
        isCut = true;
        if (round != null) {
            round.control.stop(CUT);
        }
        if (anyUntracedTests) {
            // Surefire's own JVMs don't hear of a stop. Those of Rune have its agent.
            ProcessHandle.current()
                    .descendants()
                    .filter(process -> process.info()
                            .commandLine()
                            .filter(command -> command.contains("-jvmRun") && !command.contains("-ticket"))
                            .isPresent())
                    .forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public List<Reporter> reporters() {
        requireNonNull(report).buildBegins(isQuick);
        view.running(progress::line);
        return List.of(progress, report);
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(workspace.folder);
    }

    @Override
    public ProjectBuildList begin(Round begun, ProjectBuildList projects) throws IOException {
        synchronized (this) {
            round = begun;
            if (isCut) {
                begun.control.stop(CUT);
            }
        }
        if (isQuick) {
            return workspace.modules.unsettled(projects, begun.history.failed.modules());
        }
        workspace.folders.learn(begun.session, begun.maven);

        workspace.modules.learn(begun.session);
        workspace.saves.lookAtAdded();
        buildsItsPlugins = buildsItsPlugins(begun.session);
        if (isNarrowed(begun)) {
            requireNonNull(report).narrowed();
        }
        return projects;
    }

    private static boolean isNarrowed(Round round) {
        return Options.all().stream()
                        .anyMatch(option ->
                                option.scope == Option.Scope.NARROWING && round.spec.options.isChanged(option))
                || Stream.of("test", "groups", "excludedGroups").anyMatch(round.spec.userProperties::containsKey);
    }

    private static boolean buildsItsPlugins(MavenSession session) {
        Set<String> modules = session.getProjects().stream().map(Modules::key).collect(toSet());
        return session.getProjects().stream()
                .flatMap(project -> project.getBuildPlugins().stream())
                .anyMatch(plugin -> modules.contains(plugin.getKey())
                        || plugin.getDependencies().stream()
                                .anyMatch(used -> modules.contains(used.getGroupId() + ":" + used.getArtifactId())));
    }

    /** Tests in Maven's own JVM would leave their state to the next round, and could end the watch. */
    @Override
    public void planned(MavenSession session, List<MojoExecution> goals) {
        built.add(session.getCurrentProject());
        for (MojoExecution goal : goals) {
            if (SurefireSettings.runsTests(goal) && !new SurefireSettings(session, goal).forks()) {
                Map<String, String> forking = new HashMap<>(Map.of("forkCount", "1", "forkMode", "once"));
                forking.keySet()
                        .retainAll(goal.getMojoDescriptor().getParameterMap().keySet());
                goal.setConfiguration(new GoalConfiguration(session, goal).with(forking));
            }
        }
    }

    @Override
    public boolean standsIn(MavenSession session, MojoExecution goal) {
        GoalRole role = workspace.known.roleOf(goal, Set.of());
        if (role == GoalRole.PUBLISH || goal.getArtifactId().equals("maven-deploy-plugin")) {
            return true;
        }
        if (!isQuick) {
            workspace.folders.learn(session, goal);
            Optional.of(Modules.key(session.getCurrentProject()))
                    .filter(workspace.outputs::hasChanged)
                    .ifPresent(disturbed::add);
            return false;
        }
        return ONLY_JUDGE.contains(role)
                || (workspace.known.has(goal, KnownGoals.Trait.STEADY) && workspace.modules.repeat(session, goal));
    }

    @Override
    public void run(MavenSession session, MojoExecution goal, MavenLifecycle.GoalWork work) throws Exception {
        MavenProject project = session.getCurrentProject();
        GoalRole role = workspace.known.roleOf(goal, Set.of());

        boolean mayWrite =
                !CachedGoals.fillsClasses(goal) && !ONLY_JUDGE.contains(role) && !SurefireSettings.runsTests(goal);
        try {
            workspace.modules.run(session, goal, mayWrite ? () -> runWriter(project, goal, work) : work);
        } finally {
            if (!isQuick) {
                workspace.folders.learn(project);
                noteOutputs(project);
            }
        }
    }

    /** What a formatter leaves is what the compiler then reads, even if a save came between. */
    private void runWriter(MavenProject project, MojoExecution goal, MavenLifecycle.GoalWork work) throws Exception {
        Path basedir = Modules.basedir(project);
        boolean formats = workspace.known.has(goal, KnownGoals.Trait.FORMATS) && !project.hasLifecyclePhase("compile");
        workspace.goalWrites.run(
                basedir,
                ModuleStates.nameOf(goal),
                change -> formats
                        && change.kind == FileChange.Kind.EDITED
                        && workspace.layout.roleOf(change.file) == Layout.Role.CODE,
                work);
    }

    private void noteOutputs(MavenProject project) {
        workspace.outputs.note(Modules.key(project), ProjectFolders.outputsOf(project));
    }

    @Override
    public void undone(MavenProject project) {
        noteOutputs(project);
    }

    @Override
    public void moduleSucceeded(MavenProject project) {
        if (!isQuick) {
            workspace.modules.succeeded(project);
        }
    }

    @Override
    public Optional<Path> listOfWrites() {
        return Optional.of(workspace.testWrites.file);
    }

    @Override
    public void untracedTestsRun() {
        anyUntracedTests = true;
        workspace.saves.untracedTestsRun();
    }

    @Override
    public void classesWereLost(MavenProject project) {
        disturbed.add(Modules.key(project));
    }

    @Override
    public void testsRead(Set<Path> files) {
        files.forEach(workspace.layout::addFile);
    }
}
