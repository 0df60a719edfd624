package dev.rune.reactor;

import static java.util.stream.Collectors.toList;

import dev.rune.caching.GoalCache;
import dev.rune.dispatch.Dispatcher;
import dev.rune.history.RedoHistory;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.process.Proc;
import dev.rune.progress.Activities;
import dev.rune.schedule.Action;
import dev.rune.schedule.Advice;
import dev.rune.schedule.Budget;
import dev.rune.schedule.Scheduler;
import dev.rune.schedule.StepResult;
import dev.rune.selection.Scope;
import dev.rune.worker.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.lifecycle.internal.TaskSegment;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Builds a reactor: asks the scheduler what to do, and does it on threads that end with the build. */
public final class ReactorRun {
    /** A backlog grows with time alone, when a class outlasts its forecast. */
    private static final long BACKLOG_POLL_MILLIS = 50;

    private final MavenSession session;
    private final ReactorContext reactor;
    private final MavenLifecycle lifecycle;
    private final Workers workers;
    private final KnownGoals knownGoals = new KnownGoals();
    private final ReactorFolders folders;
    private final RedoHistory redone;
    private final Budget budget;

    private final AtomicInteger threadCount = new AtomicInteger();

    /** The budget bounds those that work. A module that waits for its turn keeps an idle one. */
    private final ExecutorService threads =
            Executors.newCachedThreadPool(work -> new Thread(work, "rune-build-" + threadCount.incrementAndGet()));

    private final PluginPreloader preloader;
    private final Object notThreadSafe = new Object();
    private final int width;
    private final boolean goesOnPastTests;
    private final Map<MojoExecution, MavenLifecycle.GoalWork> benchmarks =
            Collections.synchronizedMap(new LinkedHashMap<>());
    private final Set<MavenProject> failed = ConcurrentHashMap.newKeySet();

    public ReactorRun(MavenSession session, ReactorContext reactor, MavenLifecycle lifecycle, Workers workers)
            throws IOException {
        this.session = session;
        this.reactor = reactor;
        this.lifecycle = lifecycle;
        this.workers = workers;
        goesOnPastTests =
                !new MavenOptions(session).ofBuild().get(Options.FAIL_FAST).orElse(true);
        if (goesOnPastTests && failsFast()) {
            session.getRequest().setReactorFailureBehavior(MavenExecutionRequest.REACTOR_FAIL_AT_END);
        }
        folders = new ReactorFolders(session.getAllProjects(), Modules.root(session));
        redone = new RedoHistory(workers.run().home(), Clock.systemUTC());
        budget = workers.run().budget();
        preloader = new PluginPreloader(lifecycle, reactor, knownGoals, threads);
        width = Math.min(budget.width(), session.getProjects().size());
    }

    public void build(ProjectBuildList projects, List<TaskSegment> taskSegments) throws Exception {
        session.setParallel(width > 1);
        projects.forEach(segment -> segment.getSession().setParallel(width > 1));
        try {
            for (TaskSegment tasks : taskSegments) {
                List<ProjectSegment> segments = new ArrayList<>();
                projects.getByTaskSegment(tasks).forEach(segments::add);
                build(segments);
            }
        } finally {
            threads.shutdownNow();
            threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
            session.setCurrentProject(null);
        }
    }

    /** Call after a build that has succeeded. */
    public void runBenchmarks() throws Exception {
        try {
            for (MavenLifecycle.GoalWork ofModule : benchmarks.values()) {
                if (workers.run().control().stop() == null
                        && (!reactor.getResult().hasExceptions() || !failsFast())) {
                    runBenchmarks(ofModule);
                }
            }
        } finally {
            session.setCurrentProject(null);
        }
    }

    private void runBenchmarks(MavenLifecycle.GoalWork ofModule) throws Exception {
        try {
            ofModule.run();
        } catch (LifecycleExecutionException failure) {
            reactor.getResult().addException(failure);
        }
    }

    private boolean failsFast() {
        return MavenExecutionRequest.REACTOR_FAIL_FAST.equals(session.getReactorFailureBehavior());
    }

    void afterBuild(MojoExecution goal, MavenLifecycle.GoalWork benchmarksOfModule) {
        benchmarks.put(goal, benchmarksOfModule);
    }

    /** Under -T the user has accepted Maven's warning about such goals. Otherwise no two of them run at once. */
    <T> T guarded(MojoExecution goal, Callable<T> work) throws Exception {
        if (goal.getMojoDescriptor().isThreadSafe() || session.getRequest().getDegreeOfConcurrency() > 1) {
            return work.call();
        }
        synchronized (notThreadSafe) {
            return work.call();
        }
    }

    /** Call when a module's goals are known. */
    void planned(MavenSession ofModule, List<MojoExecution> goals) {
        if (budget.jobs() > 1) {
            preloader.start(ofModule, goals, goal -> mayPassOver(ofModule, goal));
        }
    }

    /** A build that Maven's own phases ask for runs every goal. */
    boolean mayPassOver(MavenSession ofModule, MojoExecution goal) {
        return Scope.of(session).isOnlyForTests() && GoalCache.serves(ofModule, goal);
    }

    MavenLifecycle lifecycle() {
        return lifecycle;
    }

    KnownGoals knownGoals() {
        return knownGoals;
    }

    RedoHistory redone() {
        return redone;
    }

    ReactorContext reactor() {
        return reactor;
    }

    /** True under {@code rune.failFast=false}. */
    boolean goesOnPastTests() {
        return goesOnPastTests;
    }

    /** Maven would ban the modules that depend on a failed one. Here they are built, so they must be kept from publishing. */
    void markFailed(MavenProject project) {
        if (goesOnPastTests) {
            failed.add(project);
        }
    }

    boolean hasFailed(MavenProject project) {
        return failed.contains(project);
    }

    Workers workers() {
        return workers;
    }

    private void build(List<ProjectSegment> segments) throws Exception {
        Scheduler scheduler = new Scheduler(budget);
        List<ModuleBuild> modules = plan(segments, scheduler);
        long started = Activities.now();
        long cpuAtStart = Proc.cpuMillis();
        List<ModuleActivity> activities =
                modules.stream().map(ModuleBuild::activity).collect(toList());
        Dispatcher dispatcher = workers.run().dispatcher();
        dispatcher.buildPlanned(() -> ProgressCount.of(activities, started));
        BlockingQueue<Runnable> news = new LinkedBlockingQueue<>();
        Map<Throwable, Integer> failedModules = new HashMap<>();
        List<ModuleThread> ownThreads =
                modules.stream().map(module -> new ModuleThread(threads)).collect(toList());
        while (!scheduler.isDone()) {
            // Hear of every failure so far before starting anything else.
            for (Runnable item = news.poll(); item != null; item = news.poll()) {
                item.run();
            }
            Action action = scheduler.next();
            if (action == null) {
                Optional.ofNullable(news.poll(BACKLOG_POLL_MILLIS, TimeUnit.MILLISECONDS))
                        .ifPresent(Runnable::run);
            } else if (action.isReview()) {
                scheduler.completed(action, modules.get(action.module()).review(action));
            } else if (action.endsModule()) {
                ownThreads
                        .get(action.module())
                        .finish(() -> modules.get(action.module()).end(action))
                        .ifPresent(failure -> failedModules.put(failure, action.module()));
            } else {
                Supplier<StepResult> work = modules.get(action.module())
                        .prepare(action, () -> news.add(() -> scheduler.firstJvmEnded(action)));
                boolean besideOwnTests = action.type() == Action.Type.ADD_JVM || action.isAheadOfOwnTests();
                (besideOwnTests ? threads : ownThreads.get(action.module())).execute(() -> {
                    StepResult result = work.get();
                    news.add(() -> scheduler.completed(action, result));
                });
            }
        }
        if (scheduler.wasShortOfMemory()) {
            dispatcher.notice(
                    "Rune ran fewer test JVMs than there were slots, as memory would not hold more with their heap size.");
        } else if (!reactor.getResult().hasExceptions()) {
            advice(segments, modules)
                    .line(Activities.now() - started, Proc.cpuMillis() - cpuAtStart)
                    .ifPresent(dispatcher::notice);
        }
        if (failedModules.size() > 1) {
            // Maven's -rf hint names the first failure in this list.
            reactor.getResult()
                    .getExceptions()
                    .sort(Comparator.comparingInt(failure -> failedModules.getOrDefault(failure, -1)));
        }
    }

    private Advice advice(List<ProjectSegment> segments, List<ModuleBuild> modules) {
        Advice advice = new Advice(budget);
        Map<MavenProject, Integer> indexes = new HashMap<>();
        for (ProjectSegment segment : segments) {
            ModuleBuild module = modules.get(indexes.size());
            advice.add(module.measured(), module.group(), upstream(segment, indexes));
            module.activity().heldBack().forEach(advice::heldBack);
            indexes.put(segment.getProject(), indexes.size());
        }
        return advice;
    }

    private List<ModuleBuild> plan(List<ProjectSegment> segments, Scheduler scheduler) {
        List<ModuleBuild> modules = new ArrayList<>();
        Map<MavenProject, Integer> indexes = new HashMap<>();
        List<Path> earlierFolders = new ArrayList<>();
        List<Handover> handovers = segments.stream()
                .map(ProjectSegment::getProject)
                .map(project -> new Handover(
                        project, session.getProjectDependencyGraph().getDownstreamProjects(project, false)))
                .collect(toList());
        for (ProjectSegment segment : segments) {
            MavenProject project = segment.getProject();
            int index = modules.size();
            Overlap overlap = overlapOf(project, earlierFolders);
            Upstream upstream = new Upstream(
                    project,
                    upstream(segment, indexes).stream()
                            .sorted()
                            .map(handovers::get)
                            .collect(toList()),
                    handovers.subList(0, index));
            ModulePlace place =
                    new ModulePlace(new ModulePaths(project, folders), upstream, handovers.get(index), overlap);
            ModuleBuild module = new ModuleBuild(this, segment, width > 1 ? segment.getSession() : session, place);
            scheduler.add(module, predecessors(segment, indexes, overlap));
            indexes.put(project, index);
            modules.add(module);
            earlierFolders.add(Modules.basedir(project));
        }
        return modules;
    }

    private Overlap overlapOf(MavenProject project, List<Path> earlierFolders) {
        Path basedir = Modules.basedir(project);
        // An aggregator that comes after its modules can reach into their folders, as clean and linters do.
        if (!new MavenOptions(session).of(project).get(Options.OVERLAP)
                || earlierFolders.stream().anyMatch(folder -> folder.startsWith(basedir))) {
            return Overlap.NONE;
        }
        return redone.mustWait(Modules.key(project)) ? Overlap.WAITS : Overlap.FULL;
    }

    /** Without -T a module may rely on the order of modules, and not only on its declared dependencies. */
    private List<Integer> predecessors(ProjectSegment segment, Map<MavenProject, Integer> earlier, Overlap overlap) {
        if (!budget.reorders()) {
            return earlier.isEmpty() ? List.of() : List.of(earlier.size() - 1);
        }
        boolean keepsItsPlace = overlap != Overlap.FULL && session.getRequest().getDegreeOfConcurrency() == 1;
        return keepsItsPlace ? List.copyOf(earlier.values()) : upstream(segment, earlier);
    }

    private static List<Integer> upstream(ProjectSegment segment, Map<MavenProject, Integer> earlier) {
        return segment.getTransitiveUpstreamProjects().stream()
                .map(earlier::get)
                .filter(Objects::nonNull)
                .collect(toList());
    }
}
