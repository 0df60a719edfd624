package dev.rune.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Output;
import dev.rune.cache.Payload;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Uncacheable;
import dev.rune.inputs.incremental.CompilerHook;
import dev.rune.inputs.incremental.LostClasses;
import dev.rune.inputs.incremental.Remark;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.Reporter;
import dev.rune.report.files.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The work of {@code compile} or {@code testCompile}. After a miss, the goal runs as in a clean build. */
final class CompileWork implements CachedGoals.OfGoal {
    private final BuildCache cache;
    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution goal;
    private final List<MojoExecution> goalsOfModule;
    private final boolean usesServer;
    private final Consumer<String> explanation;
    private @Nullable CompileInputs inputs;
    private @Nullable Roots roots;
    private @Nullable Path scratch;
    private @Nullable Recompilation recompilation;
    private List<Remark> restoredRemarks = List.of();

    CompileWork(
            BuildCache cache,
            MavenSession session,
            MojoExecution goal,
            List<MojoExecution> goalsOfModule,
            OptionValues options) {
        // The default of Rune's goals is no reason to trust a server's classes.
        usesServer = options.get(Options.COMPILE_CACHE).orElse(options.get(Options.CACHE));
        explanation = reason -> cache.round.explain(options, label(), reason);
        this.cache = cache;
        this.session = session;
        this.goal = goal;
        this.goalsOfModule = goalsOfModule;
        project = session.getCurrentProject();
    }

    static boolean compiles(MojoExecution goal) {
        return GoalNames.fullName(goal)
                .matches("org\\.apache\\.maven\\.plugins:maven-compiler-plugin:(compile|testCompile)");
    }

    static boolean compilesTests(MojoExecution goal) {
        return goal.getGoal().equals("testCompile");
    }

    static boolean isSkipped(GoalConfiguration goal) {
        return goal.flag("skip") || goal.flag("skipMain");
    }

    @Override
    public CachedWork key(Cache stores) throws IOException {
        inputs = new CompileInputs(cache, session, goal, goalsOfModule);
        Surroundings now = cache.surroundings(inputs.jdk, MavenRuntime.environment(session), Map.of());
        roots = now.roots;
        return new CachedWork(
                usesServer ? stores : stores.withoutServer(),
                project.getGroupId() + ":" + label(),
                now,
                Modules.buildFolder(project),
                inputs);
    }

    /** Restores the files, and repeats what the goal does to the project: it adds a source root and sets the artifact. */
    @Override
    public void restore(Payload payload) throws IOException {
        CompileNotes notes = new CompileNotes(payload);
        restoredRemarks = notes.remarks;
        folders().restore(payload);
        if (notes.addsSources && compilesTests(goal)) {
            project.addTestCompileSourceRoot(folders().generated.toString());
        } else if (notes.addsSources) {
            project.addCompileSourceRoot(folders().generated.toString());
        }
        if (notes.setsArtifact) {
            project.getArtifact().setFile(artifactFolder());
        }
    }

    @Override
    public void prepare(CachedWork keyed) throws IOException {
        Recompilation prepared = new Recompilation(requireNonNull(inputs), explanation, this::show);
        scratch = Files.createTempDirectory(cache.round.temp, "compiled");
        prepared.prepare(keyed, requireNonNull(roots), Modules.buildFolder(project), scratch);
        folders().clear();
        recompilation = prepared;
    }

    @Override
    public void run(MavenLifecycle.GoalWork maven) throws Exception {
        if (recompilation == null || scratch == null) {
            maven.run();
            return;
        }
        try {
            CompilerHook.run(project, goal, recompilation, maven);
        } finally {
            Folders.remove(scratch);
        }
    }

    @Override
    public void standIn() {
        cache.round.dispatcher.notice(isIdle() ? "No sources to compile" : "Rune has these classes in its cache.");
        restoredRemarks.forEach(this::show);
    }

    private void show(Remark remark) {
        cache.round.dispatcher.logged(remark.isWarning ? Reporter.Level.WARN : Reporter.Level.INFO, remark.text);
    }

    @Override
    public Optional<String> save(CachedWork keyed) throws IOException {
        List<String> sourceRoots =
                compilesTests(goal) ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots();
        CompileNotes notes = new CompileNotes(
                sourceRoots.contains(folders().generated.toString()),
                artifactFolder().equals(project.getArtifact().getFile()),
                requireNonNull(recompilation).remarks);
        List<Output> outputs = folders().collect().stream().map(Output::whole).collect(toList());
        Optional<Path> lost = LostClasses.sourceWithoutClass(recompilation.given, folders().classes);
        if (lost.isPresent()
                && !new GoalConfiguration(session, goal).text("proc").equals("only")) {
            cache.round.watcher.classesWereLost(project);
            throw new Uncacheable("the class of " + lost.get() + " has gone");
        }
        return keyed.save(outputs, notes::write);
    }

    @Override
    public String label() {
        return project.getArtifactId() + " (" + goal.getExecutionId().replaceFirst("^default-", "") + ")";
    }

    @Override
    public boolean isIdle() {
        return inputs != null && !inputs.anySource();
    }

    private File artifactFolder() {
        return new GoalConfiguration(session, goal)
                .file("outputDirectory")
                .normalize()
                .toFile();
    }

    private CompilerFolders folders() {
        return requireNonNull(inputs).folders;
    }
}
