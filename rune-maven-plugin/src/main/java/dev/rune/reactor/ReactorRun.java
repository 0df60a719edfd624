package dev.rune.reactor;

import static java.util.stream.Collectors.toList;

import dev.rune.history.RedoHistory;
import dev.rune.jvm.process.Proc;
import dev.rune.progress.Activities;
import dev.rune.reactor.overlap.KnownGoals;
import dev.rune.reactor.overlap.ModuleOrder;
import dev.rune.reactor.overlap.ModulePlace;
import dev.rune.report.Dispatcher;
import dev.rune.run.TestRunner;
import dev.rune.schedule.Action;
import dev.rune.schedule.Advice;
import dev.rune.schedule.Scheduler;
import dev.rune.schedule.StepResult;
import dev.rune.session.Round;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.apache.maven.lifecycle.internal.TaskSegment;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Builds a reactor: asks the scheduler what to do, and does it on threads that end with the build. */
public final class ReactorRun {
    /** The scheduler is asked this often even without news, since a backlog grows when a class outlasts its forecast. */
    private static final long BACKLOG_POLL_MILLIS = 50;

    final Round round;
    final TestRunner runner;
    final KnownGoals knownGoals = new KnownGoals();
    final RedoHistory redone;

    /** The modules that have failed in a build that goes on past them. */
    final Set<MavenProject> failed = ConcurrentHashMap.newKeySet();

    private final MavenSession session;
    private final ExecutorService threads;
    private final PluginPreloader preloader;
    private final Object notThreadSafe = new Object();
    private final List<ModuleTests> tests = new ArrayList<>();

    public ReactorRun(Round round, TestRunner runner) throws IOException {
        this.round = round;
        this.runner = runner;
        session = round.session;
        if (round.spec.goesOnPastTests() && failsFast()) {
            session.getRequest().setReactorFailureBehavior(MavenExecutionRequest.REACTOR_FAIL_AT_END);
        }
        redone = new RedoHistory(round.history.home, Clock.systemUTC());
        // The pool has no limit, as the budget bounds the threads that work. A waiting module keeps an idle one.
        AtomicInteger count = new AtomicInteger();
        threads = Executors.newCachedThreadPool(work -> new Thread(work, "rune-build-" + count.incrementAndGet()));
        preloader = new PluginPreloader(round, knownGoals, threads);
    }

    public void build(ProjectBuildList projects, List<TaskSegment> taskSegments) throws Exception {
        session.setParallel(isParallel());
        projects.forEach(segment -> segment.getSession().setParallel(isParallel()));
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

    /** Runs the modules' benchmarks, one at a time. Call after a build that has succeeded. */
    public void runBenchmarks() throws Exception {
        for (ModuleTests ofModule : tests) {
            try {
                if (round.control.stop() == null && (!round.hasFailed() || !failsFast())) {
                    ofModule.runBenchmarks();
                }
            } catch (LifecycleExecutionException failure) {
                round.reactor.getResult().addException(failure);
            } finally {
                session.setCurrentProject(null);
            }
        }
    }

    private boolean failsFast() {
        return MavenExecutionRequest.REACTOR_FAIL_FAST.equals(session.getReactorFailureBehavior());
    }

    /** Runs goals that are not thread-safe one at a time, except under -T, where Maven has warned the user of them. */
    <T> T guarded(MojoExecution goal, Callable<T> work) throws Exception {
        if (goal.getMojoDescriptor().isThreadSafe() || session.getRequest().getDegreeOfConcurrency() > 1) {
            return work.call();
        }
        synchronized (notThreadSafe) {
            return work.call();
        }
    }

    /** Starts to load a module's plugins early. Call when the module's goals are known. */
    void planned(MavenSession ofModule, GoalRunner goals) {
        if (runner.budget.jobs > 1) {
            preloader.start(ofModule, goals.all(), goals::isCached);
        }
    }

    /** Notes a failed module. Its dependents may be built, which Maven would ban, so they must be kept from publishing. */
    void markFailed(MavenProject project) {
        if (round.spec.goesOnPastTests()) {
            failed.add(project);
        }
    }

    private void build(List<ProjectSegment> segments) throws Exception {
        Scheduler scheduler = new Scheduler(runner.budget);
        ModuleOrder order = new ModuleOrder(round, segments, redone);
        List<ModuleBuild> modules = plan(segments, order, scheduler);
        long started = Activities.now();
        long cpuAtStart = Proc.cpuMillis();
        List<ModuleActivity> activities =
                modules.stream().map(module -> module.activity).collect(toList());
        Dispatcher dispatcher = round.dispatcher;
        dispatcher.buildPlanned(() -> ProgressCount.of(activities, started));
        BlockingQueue<Runnable> news = new LinkedBlockingQueue<>();
        Map<Throwable, Integer> failedModules = new HashMap<>();
        List<ModuleThread> ownThreads =
                modules.stream().map(module -> new ModuleThread(threads)).collect(toList());
        while (!scheduler.isDone()) {
            // All news is taken first, so that every failure so far is known before anything else starts.
            for (Runnable item = news.poll(); item != null; item = news.poll()) {
                item.run();
            }
            Action action = scheduler.next();
            if (action == null) {
                Optional.ofNullable(news.poll(BACKLOG_POLL_MILLIS, TimeUnit.MILLISECONDS))
                        .ifPresent(Runnable::run);
            } else if (action.isReview()) {
                scheduler.completed(action, modules.get(action.module).review(action));
            } else if (action.endsModule()) {
                ownThreads
                        .get(action.module)
                        .finish(() -> modules.get(action.module).end(action))
                        .ifPresent(failure -> failedModules.put(failure, action.module));
            } else {
                Supplier<StepResult> work = modules.get(action.module)
                        .prepare(action, () -> news.add(() -> scheduler.firstJvmEnded(action)));
                boolean besideOwnTests = action.type == Action.Type.ADD_JVM || action.isAheadOfOwnTests;
                (besideOwnTests ? threads : ownThreads.get(action.module)).execute(() -> {
                    StepResult result = work.get();
                    news.add(() -> scheduler.completed(action, result));
                });
            }
        }
        if (scheduler.wasShortOfMemory()) {
            dispatcher.notice(
                    "Rune ran fewer test JVMs than there were slots, as memory would not hold more with their heap size.");
        } else if (!round.hasFailed()) {
            advice(order, modules)
                    .line(Activities.now() - started, Proc.cpuMillis() - cpuAtStart)
                    .ifPresent(dispatcher::notice);
        }
        if (failedModules.size() > 1) {
            // The failures are put in the reactor's order, since Maven's -rf hint names the first of them.
            round.reactor
                    .getResult()
                    .getExceptions()
                    .sort(Comparator.comparingInt(failure -> failedModules.getOrDefault(failure, -1)));
        }
    }

    private Advice advice(ModuleOrder order, List<ModuleBuild> modules) {
        Advice advice = new Advice(runner.budget);
        for (int index = 0; index < modules.size(); index++) {
            ModuleSteps steps = modules.get(index).steps;
            advice.add(steps.tests.times.measured(), steps.group(), order.upstream(index));
            modules.get(index).activity.heldBack().forEach(advice::heldBack);
        }
        return advice;
    }

    private List<ModuleBuild> plan(List<ProjectSegment> segments, ModuleOrder order, Scheduler scheduler) {
        List<ModuleBuild> modules = new ArrayList<>();
        for (ProjectSegment segment : segments) {
            ModulePlace place = order.place(modules.size());
            ModuleBuild module = new ModuleBuild(this, segment, isParallel() ? segment.getSession() : session, place);
            scheduler.add(module.steps, order.predecessors(modules.size(), place, runner.budget));
            modules.add(module);
            tests.add(module.steps.tests);
        }
        return modules;
    }

    private boolean isParallel() {
        return Math.min(runner.budget.width, session.getProjects().size()) > 1;
    }
}
