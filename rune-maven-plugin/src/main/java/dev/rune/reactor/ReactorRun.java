package dev.rune.reactor;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.schedule.Action;
import dev.rune.schedule.Scheduler;
import dev.rune.schedule.StepResult;
import dev.rune.worker.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.lifecycle.internal.TaskSegment;
import org.apache.maven.project.MavenProject;

/** Builds a reactor: asks the scheduler what to do, and does it on threads that end with the build. */
public final class ReactorRun {
    private final MavenSession session;
    private final ReactorContext reactor;
    private final MavenLifecycle lifecycle;
    private final Workers workers;
    private final KnownGoals knownGoals = new KnownGoals();
    private final List<Path> buildFolders;
    private final int width;
    private final boolean goesOnPastTests;
    private final Set<MavenProject> failed = ConcurrentHashMap.newKeySet();

    public ReactorRun(MavenSession session, ReactorContext reactor, MavenLifecycle lifecycle, Workers workers)
            throws IOException {
        this.session = session;
        this.reactor = reactor;
        this.lifecycle = lifecycle;
        this.workers = workers;
        goesOnPastTests =
                !new MavenOptions(session).ofBuild().get(Options.FAIL_FAST).orElse(true);
        if (goesOnPastTests && MavenExecutionRequest.REACTOR_FAIL_FAST.equals(session.getReactorFailureBehavior())) {
            session.getRequest().setReactorFailureBehavior(MavenExecutionRequest.REACTOR_FAIL_AT_END);
        }
        buildFolders =
                session.getAllProjects().stream().map(ModulePaths::buildFolder).collect(toList());
        width = Math.min(
                session.getRequest().getDegreeOfConcurrency(),
                session.getProjects().size());
    }

    public void build(ProjectBuildList projects, List<TaskSegment> taskSegments) throws Exception {
        session.setParallel(width > 1);
        projects.forEach(segment -> segment.getSession().setParallel(width > 1));
        ExecutorService stepThreads = Executors.newFixedThreadPool(width, work -> new Thread(work, "rune-build"));
        ExecutorService testThreads = Executors.newFixedThreadPool(width, work -> new Thread(work, "rune-tests"));
        try {
            for (TaskSegment tasks : taskSegments) {
                List<ProjectSegment> segments = new ArrayList<>();
                projects.getByTaskSegment(tasks).forEach(segments::add);
                build(segments, stepThreads, testThreads);
            }
        } finally {
            for (ExecutorService threads : List.of(stepThreads, testThreads)) {
                threads.shutdownNow();
            }
            stepThreads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
            testThreads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
            session.setCurrentProject(null);
        }
    }

    MavenLifecycle lifecycle() {
        return lifecycle;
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

    private void build(List<ProjectSegment> segments, Executor stepThreads, Executor testThreads) throws Exception {
        Scheduler scheduler = new Scheduler(width);
        List<ModuleBuild> modules = plan(segments, scheduler);
        BlockingQueue<Runnable> completions = new LinkedBlockingQueue<>();
        Map<Throwable, Integer> failedModules = new HashMap<>();
        while (!scheduler.isDone()) {
            // Hear of every failure so far before starting anything else.
            for (Runnable completion = completions.poll(); completion != null; completion = completions.poll()) {
                completion.run();
            }
            Action action = scheduler.next();
            if (action == null) {
                completions.take().run();
            } else if (action.type() == Action.Type.RUN_STEP || action.type() == Action.Type.RUN_TESTS) {
                (action.type() == Action.Type.RUN_STEP ? stepThreads : testThreads).execute(() -> {
                    StepResult result = modules.get(action.module()).run(action);
                    completions.add(() -> scheduler.completed(action, result));
                });
            } else {
                modules.get(action.module())
                        .end(action)
                        .ifPresent(failure -> failedModules.put(failure, action.module()));
            }
        }
        if (failedModules.size() > 1) {
            // Maven's -rf hint names the first failure in this list.
            reactor.getResult()
                    .getExceptions()
                    .sort(Comparator.comparingInt(failure -> failedModules.getOrDefault(failure, -1)));
        }
    }

    private List<ModuleBuild> plan(List<ProjectSegment> segments, Scheduler scheduler) {
        List<ModuleBuild> modules = new ArrayList<>();
        Map<MavenProject, Integer> indexes = new HashMap<>();
        List<Path> earlierFolders = new ArrayList<>();
        for (ProjectSegment segment : segments) {
            MavenProject project = segment.getProject();
            OptionValues options = new MavenOptions(session).of(project);
            Path basedir = ModulePaths.basedir(project);
            // An aggregator that comes after its modules can reach into their folders, as clean and linters do.
            boolean overlaps = options.get(Options.OVERLAP)
                    && earlierFolders.stream().noneMatch(folder -> folder.startsWith(basedir));
            ModulePaths paths = new ModulePaths(project, buildFolders);
            GoalClassifier classifier =
                    new GoalClassifier(knownGoals, workers, paths, options.get(Options.SAFE_GOALS), overlaps);
            ModuleBuild module = new ModuleBuild(
                    this, segment, width > 1 ? segment.getSession() : session, paths, classifier, overlaps);
            scheduler.add(module, predecessors(segment, indexes));
            indexes.put(project, modules.size());
            modules.add(module);
            earlierFolders.add(basedir);
        }
        return modules;
    }

    /** Without -T a module may rely on the order of modules, and not only on its declared dependencies. */
    private List<Integer> predecessors(ProjectSegment segment, Map<MavenProject, Integer> earlier) {
        if (width == 1) {
            return earlier.isEmpty() ? List.of() : List.of(earlier.size() - 1);
        }
        return segment.getTransitiveUpstreamProjects().stream()
                .map(earlier::get)
                .filter(Objects::nonNull)
                .collect(toList());
    }
}
