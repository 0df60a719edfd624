package dev.rune.caching;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Output;
import dev.rune.cache.Payload;
import dev.rune.cache.Uncacheable;
import dev.rune.dispatch.Dispatcher;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Restores what {@code compile} or {@code testCompile} would make, or else compiles afresh and stores that. */
public final class CompileCache {
    private final BuildCache cache;
    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution goal;
    private final OptionValues options;

    /** The session's current project is the module. */
    public CompileCache(BuildCache cache, MavenSession session, MojoExecution goal) {
        this.cache = cache;
        this.session = session;
        this.goal = goal;
        project = session.getCurrentProject();
        options = new MavenOptions(session).of(project);
    }

    /** True for the goals that fill a folder of classes. */
    public static boolean serves(MojoExecution goal) {
        return compiles(goal) || CopiedResources.copies(goal);
    }

    static boolean compiles(MojoExecution goal) {
        return (goal.getGroupId() + ":" + goal.getArtifactId()).equals("org.apache.maven.plugins:maven-compiler-plugin")
                && goal.getGoal().matches("compile|testCompile");
    }

    static boolean compilesTests(MojoExecution goal) {
        return goal.getGoal().equals("testCompile");
    }

    static boolean isSkipped(GoalConfiguration goal) {
        return goal.flag("skip") || goal.flag("skipMain");
    }

    /** Returns true if the goal's work came from the cache. */
    public boolean run(MavenLifecycle.Goals goals, Dispatcher dispatcher) throws Exception {
        if (!options.get(Options.COMPILE_CACHE).orElse(options.get(Options.CACHE))
                || options.get(Options.SKIP)
                || isSkipped(new GoalConfiguration(session, goal))) {
            goals.execute(goal);
            return false;
        }
        if (CopiedResources.copies(goal)) {
            copyResources(goals, dispatcher);
            return false;
        }
        goals.resolveFor(goal);
        CompileInputs inputs;
        CachedWork work;
        Optional<Payload> hit;
        try {
            Cache stores = cache.open();
            inputs = new CompileInputs(cache, session, goal, goals.all());
            work = new CachedWork(
                    stores,
                    project.getGroupId() + ":" + label(),
                    cache.surroundings(inputs.jdk, new MavenOptions(session).environment(), Map.of()),
                    Modules.buildFolder(project),
                    inputs);
            hit = work.find(payload -> restore(payload, inputs.folders));
            if (hit.isEmpty()) {
                inputs.folders.clear();
            }
        } catch (IOException | RuntimeException e) {
            explainRefusal(e);
            goals.execute(goal);
            return false;
        }
        if (hit.isPresent()) {
            goals.standIn(
                    goal,
                    () -> dispatcher.notice(
                            inputs.anySource() ? "Rune has these classes in its cache." : "No sources to compile"));
            return true;
        }
        if (inputs.anySource()) {
            cache.explain(options, label(), "runs: " + work.whyMissed());
        }
        goals.execute(goal);
        save(work, inputs.folders);
        return false;
    }

    private void copyResources(MavenLifecycle.Goals goals, Dispatcher dispatcher) throws Exception {
        if (cache.isUsable() && new CopiedResources(session, goal).areInPlace()) {
            goals.standIn(goal, () -> dispatcher.notice("No resource needs copying."));
        } else {
            goals.execute(goal);
        }
    }

    /** The goal also tells the project of its generated sources, and makes its classes the project's artifact. */
    private void save(CachedWork work, CompilerFolders folders) {
        try {
            byte[] notes = {
                (byte) (sourceRoots().contains(folders.generated.toString()) ? 1 : 0),
                (byte) (folders.classes.toFile().equals(project.getArtifact().getFile()) ? 1 : 0)
            };
            work.save(
                    folders.collect().stream().map(Output::whole).collect(toList()), (out, masks) -> out.write(notes));
        } catch (IOException | RuntimeException e) {
            explainRefusal(e);
        }
    }

    private Payload restore(Payload payload, CompilerFolders folders) throws IOException {
        boolean addsSources = payload.notes().readBoolean();
        boolean setsArtifact = payload.notes().readBoolean();
        folders.restore(payload);
        if (addsSources && compilesTests(goal)) {
            project.addTestCompileSourceRoot(folders.generated.toString());
        } else if (addsSources) {
            project.addCompileSourceRoot(folders.generated.toString());
        }
        if (setsArtifact) {
            project.getArtifact().setFile(folders.classes.toFile());
        }
        return payload;
    }

    private List<String> sourceRoots() {
        return compilesTests(goal) ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots();
    }

    private void explainRefusal(Exception e) {
        cache.explain(options, label(), "is not cached: " + Uncacheable.reason(e));
    }

    private String label() {
        return project.getArtifactId() + " (" + goal.getExecutionId().replaceFirst("^default-", "") + ")";
    }
}
