package dev.rune.maven;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.maven.execution.BuildFailure;
import org.apache.maven.execution.BuildSuccess;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.internal.DependencyContext;
import org.apache.maven.lifecycle.internal.ExecutionEventCatapult;
import org.apache.maven.lifecycle.internal.LifecycleModuleBuilder;
import org.apache.maven.lifecycle.internal.MojoExecutor;
import org.apache.maven.lifecycle.internal.PhaseRecorder;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.lifecycle.internal.TaskSegment;
import org.apache.maven.lifecycle.internal.builder.BuilderCommon;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.artifact.ProjectArtifactsCache;
import org.codehaus.plexus.PlexusContainer;

/**
 * What Maven's LifecycleModuleBuilder does for a module in one call, offered in pieces so that modules can interleave.
 * It uses that builder's own collaborators, and is the one place that knows how Maven's versions differ in them.
 */
public final class MavenLifecycle {
    public final BuildPluginManager plugins;
    /** The container supplies the components that only some Mavens have, or that only some builds need. */
    public final PlexusContainer container;

    private final MojoExecutor executor;
    private final BuilderCommon planner;
    private final ExecutionEventCatapult events;
    private final ProjectExecutionListener listener;
    private final Method executeGoal;

    /** The session scope, which Maven 3.8 needs each thread to enter. */
    private final Optional<Object> sessionScope;

    /** The component with which Maven 4 attaches a consumer POM. */
    private final Optional<Object> pomTransformer;

    /** Throws UnsupportedOperationException, which says what is missing, in a Maven that is built differently. */
    public MavenLifecycle(LifecycleModuleBuilder builder, BuildPluginManager plugins, PlexusContainer container) {
        this.plugins = plugins;
        this.container = container;
        executor = Internals.required(builder, "mojoExecutor", MojoExecutor.class);
        planner = Internals.required(builder, "builderCommon", BuilderCommon.class);
        events = Internals.required(builder, "eventCatapult", ExecutionEventCatapult.class);
        listener = Internals.required(builder, "projectExecutionListener", ProjectExecutionListener.class);
        sessionScope = Internals.value(builder, "sessionScope");
        pomTransformer = Internals.value(builder, "transformerManager");
        executeGoal = Arrays.stream(MojoExecutor.class.getDeclaredMethods())
                .filter(method -> method.getName().equals("execute"))
                .filter(method -> Arrays.asList(method.getParameterTypes()).contains(PhaseRecorder.class))
                .findFirst()
                .orElseThrow(() -> new UnsupportedOperationException("it cannot run one goal at a time"));
    }

    /** Does some work with the thread set up as Maven sets it up for a module. */
    public <T> T inModule(ReactorContext reactor, MavenSession session, MavenProject project, Callable<T> work)
            throws Exception {
        if (sessionScope.isPresent()) {
            Internals.call(sessionScope.get(), "enter", Internals.call(reactor, "getSessionScopeMemento"));
            Method seed = sessionScope.get().getClass().getMethod("seed", Class.class, Object.class);
            Internals.invoke(seed, sessionScope.get(), MavenSession.class, session);
        }
        try {
            session.setCurrentProject(project);
            BuilderCommon.attachToThread(project);
            return work.call();
        } finally {
            Thread.currentThread().setContextClassLoader(reactor.getOriginalContextClassLoader());
            if (sessionScope.isPresent()) {
                Internals.call(sessionScope.get(), "exit");
            }
        }
    }

    /** Runs a goal that was put off until after its module had ended. */
    public void runAlone(ReactorContext reactor, MavenSession session, MavenProject project, MojoExecution goal)
            throws Exception {
        inModule(reactor, session, project, () -> {
            new Goals(reactor, session, List.of(goal)).execute(goal);
            return goal;
        });
    }

    /** Announces the session's current project and finds its goals. */
    public Goals begin(ReactorContext reactor, MavenSession session, TaskSegment tasks) throws Exception {
        MavenProject project = session.getCurrentProject();
        if (pomTransformer.isPresent()) {
            Internals.call(pomTransformer.get(), "injectTransformedArtifacts", session.getRepositorySession(), project);
        }
        listener.beforeProjectExecution(new ProjectExecutionEvent(session, project));
        events.fire(ExecutionEvent.Type.ProjectStarted, session, null);
        List<MojoExecution> goals = planner.resolveBuildPlan(session, project, tasks, new HashSet<>())
                .getMojoExecutions();
        listener.beforeProjectLifecycleExecution(new ProjectExecutionEvent(session, project, goals));
        return new Goals(reactor, session, goals);
    }

    public void succeed(ReactorContext reactor, MavenSession session, List<MojoExecution> goals, long millis)
            throws LifecycleExecutionException {
        MavenProject project = session.getCurrentProject();
        listener.afterProjectExecutionSuccess(new ProjectExecutionEvent(session, project, goals));
        reactor.getResult().addBuildSummary(new BuildSuccess(project, millis));
        events.fire(ExecutionEvent.Type.ProjectSucceeded, session, null);
    }

    /**
     * Records the failure, and halts the build or bans the dependent modules as -ff, -fae or -fn ask.
     *
     * @param usable true if dependent modules may build on this one all the same
     */
    public void fail(ReactorContext reactor, MavenSession session, Throwable failure, long millis, boolean usable) {
        MavenProject project = session.getCurrentProject();
        reactor.getResult().addException(failure);
        reactor.getResult().addBuildSummary(new BuildFailure(project, millis, failure));
        boolean expected = failure instanceof Exception && !(failure instanceof RuntimeException);
        String behaviour = session.getReactorFailureBehavior();
        if (expected && MavenExecutionRequest.REACTOR_FAIL_AT_END.equals(behaviour)) {
            if (!usable) {
                reactor.getReactorBuildStatus().blackList(project);
            }
        } else if (!expected || !MavenExecutionRequest.REACTOR_FAIL_NEVER.equals(behaviour)) {
            reactor.getReactorBuildStatus().halt();
        }
        if (expected) {
            events.fire(ExecutionEvent.Type.ProjectFailed, session, null, (Exception) failure);
        }
        listener.afterProjectExecutionFailure(new ProjectExecutionEvent(session, project, failure));
    }

    public void skip(MavenSession session) {
        events.fire(ExecutionEvent.Type.ProjectSkipped, session, null);
    }

    /** Does a goal's work between the events that Maven fires for the goal. CI servers find test reports by them. */
    public void announce(MavenSession session, MojoExecution goal, GoalWork work) throws LifecycleExecutionException {
        events.fire(ExecutionEvent.Type.MojoStarted, session, goal);
        try {
            work.run();
        } catch (Exception e) {
            LifecycleExecutionException failure = new LifecycleExecutionException(goal, session.getCurrentProject(), e);
            events.fire(ExecutionEvent.Type.MojoFailed, session, goal, failure);
            throw failure;
        }
        events.fire(ExecutionEvent.Type.MojoSucceeded, session, goal);
    }

    /** Has Maven make and keep the class loader of a goal's plugin. The goal itself may be starting on another thread. */
    public void loadPlugin(MavenSession session, MojoExecution goal) throws Exception {
        plugins.getPluginRealm(
                session,
                plugins.loadPlugin(
                        goal.getPlugin(),
                        session.getCurrentProject().getRemotePluginRepositories(),
                        session.getRepositorySession()));
    }

    /** Code that runs as a goal or in its place, and may throw anything. */
    public interface GoalWork {
        void run() throws Exception;
    }

    /** The goals of one module. They share one resolution of its dependencies. */
    public final class Goals {
        private final ReactorContext reactor;
        private final MavenSession session;
        public final List<MojoExecution> all;
        private final DependencyContext dependencies;
        private final PhaseRecorder phases;

        private Goals(ReactorContext reactor, MavenSession session, List<MojoExecution> all) {
            this.reactor = reactor;
            this.session = session;
            this.all = all;
            dependencies = executor.newDependencyContext(session, all);
            phases = new PhaseRecorder(session.getCurrentProject());
        }

        /** Returns other goals for the same module. Call before any goal has run. */
        public Goals replacedBy(List<MojoExecution> others) {
            return new Goals(reactor, session, others);
        }

        public void execute(MojoExecution goal) throws Exception {
            if (executeGoal.getParameterCount() == 4) {
                Internals.invoke(executeGoal, executor, session, goal, dependencies, phases);
            } else {
                Object index = Internals.call(reactor, "getProjectIndex");
                Internals.invoke(executeGoal, executor, session, goal, index, dependencies, phases);
            }
        }

        public boolean isResolved() {
            return !dependencies.isResolutionRequiredForCurrentProject();
        }

        /** Clears Maven's memory of a failure to resolve dependencies, or it would not try again. */
        public void forgetFailedResolutions() {
            if (!isResolved()) {
                Internals.value(executor, "lifeCycleDependencyResolver")
                        .flatMap(resolver -> Internals.value(resolver, "projectArtifactsCache"))
                        .ifPresent(cache -> ((ProjectArtifactsCache) cache).flush());
            }
        }

        /** Gives the project the class path that the goal would see. */
        public void resolveFor(MojoExecution goal) throws LifecycleExecutionException {
            executor.ensureDependenciesAreResolved(goal.getMojoDescriptor(), session, dependencies);
        }

        /** Does some work in place of the goal, so that Maven and its listeners take the goal as run. */
        public void standIn(MojoExecution goal, GoalWork work) throws LifecycleExecutionException {
            announce(session, goal, work);
            phases.observeExecution(goal);
        }

        /**
         * Returns a session in which the goal can run later, on another thread. Its project is a copy, because the next
         * goal changes the original's class path.
         */
        public MavenSession detach(MojoExecution goal) throws LifecycleExecutionException {
            resolveFor(goal);
            MavenSession detached = session.clone();
            detached.setCurrentProject(session.getCurrentProject().clone());
            phases.observeExecution(goal);
            // From Maven 3.9 on the current project belongs to a thread, and only a clone carries it to others.
            return detached.clone();
        }
    }
}
