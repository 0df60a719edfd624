package dev.rune.extension.watch;

import static java.util.stream.Collectors.toSet;

import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Modules;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What a watch knows of each module from its earlier builds, by which a quick pass leaves out modules and goals. */
final class ModuleStates {
    /** The modules that have passed a whole build, and in and before which nothing has changed since. */
    private final Set<String> settled = ConcurrentHashMap.newKeySet();

    /** The modules with a goal that sets properties beyond its module, which later modules may need. */
    private final Set<String> influential = ConcurrentHashMap.newKeySet();

    /** For each module, the goals that have run since the last change to anything but its sources. */
    private final Map<String, Map<String, GoalEffects>> current = new ConcurrentHashMap<>();

    private final Map<Path, String> keys = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> dependents = new ConcurrentHashMap<>();

    void learn(MavenSession session) {
        keys.clear();
        dependents.clear();
        for (MavenProject project : session.getProjects()) {
            keys.put(Modules.basedir(project), Modules.key(project));
            dependents.put(
                    Modules.key(project),
                    session.getProjectDependencyGraph().getDownstreamProjects(project, false).stream()
                            .map(Modules::key)
                            .collect(toSet()));
        }
    }

    Optional<String> keyOf(Path basedir) {
        return Optional.ofNullable(keys.get(basedir));
    }

    /** Notes a change to a module's sources. */
    void edited(String module) {
        Deque<String> open = new ArrayDeque<>(List.of(module));
        for (Set<String> seen = new HashSet<>(open); !open.isEmpty(); ) {
            settled.remove(open.peek());
            dependents.getOrDefault(open.remove(), Set.of()).stream()
                    .filter(seen::add)
                    .forEach(open::add);
        }
    }

    /** Notes a change after which all of a module's goals must run. */
    void spoiled(String module) {
        edited(module);
        current.remove(module);
    }

    /** Notes a change that any module's goals or tests may depend on. */
    void spoilAll() {
        settled.clear();
        current.clear();
    }

    void succeeded(MavenProject project) {
        settled.add(Modules.key(project));
    }

    /** Returns the modules that a quick pass must build. Maven is told that the others have been compiled. */
    ProjectBuildList unsettled(ProjectBuildList projects, Set<String> failing) {
        List<ProjectSegment> kept = new ArrayList<>();
        for (ProjectSegment segment : projects) {
            MavenProject project = segment.getProject();
            String key = Modules.key(project);
            if (!settled.contains(key) || failing.contains(key) || influential.contains(key)) {
                kept.add(segment);
            } else {
                List.of("compile", "test-compile", "test").forEach(project::addLifecyclePhase);
            }
        }
        return new ProjectBuildList(kept);
    }

    /** Runs a goal, and keeps what it does to the model. */
    void run(MavenSession session, MojoExecution goal, MavenLifecycle.GoalWork work) throws Exception {
        MavenProject project = session.getCurrentProject();
        Map<String, GoalEffects> ofModule =
                current.computeIfAbsent(Modules.key(project), first -> new ConcurrentHashMap<>());
        GoalEffects before = new GoalEffects(session);
        int foreign = foreignProperties(session);
        work.run();
        GoalEffects effects = before.until(session);
        boolean changesOthers = foreignProperties(session) != foreign;
        if (!changesOthers) {
            ofModule.put(nameOf(goal), effects);
        }
        if (changesOthers || effects.changesSession()) {
            influential.add(Modules.key(project));
        }
    }

    /** Does to the model what the goal last did. Returns false if the goal has to run. */
    boolean repeat(MavenSession session, MojoExecution goal) {
        GoalEffects effects = current.getOrDefault(Modules.key(session.getCurrentProject()), Map.of())
                .get(nameOf(goal));
        if (effects != null) {
            effects.repeatIn(session);
        }
        return effects != null;
    }

    static String nameOf(MojoExecution goal) {
        return GoalNames.fullName(goal) + "@" + goal.getExecutionId();
    }

    private static int foreignProperties(MavenSession session) {
        return session.getProjects().stream()
                .filter(other -> !other.equals(session.getCurrentProject()))
                .mapToInt(other -> other.getProperties().size())
                .sum();
    }
}
