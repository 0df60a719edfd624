package dev.rune.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Output;
import dev.rune.cache.Payload;
import dev.rune.cache.key.Surroundings;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The work of {@code compile} or {@code testCompile}. After a miss, the goal compiles everything afresh. */
final class CompileWork implements CachedGoals.OfGoal {
    private final BuildCache cache;
    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution goal;
    private final List<MojoExecution> goalsOfModule;
    private @Nullable CompileInputs inputs;

    CompileWork(BuildCache cache, MavenSession session, MojoExecution goal, List<MojoExecution> goalsOfModule) {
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
        return new CachedWork(stores, project.getGroupId() + ":" + label(), now, Modules.buildFolder(project), inputs);
    }

    /** Restores the files, and repeats what the goal does to the project: it adds a source root and sets the artifact. */
    @Override
    public void restore(Payload payload) throws IOException {
        boolean addsSources = payload.notes.readBoolean();
        boolean setsArtifact = payload.notes.readBoolean();
        folders().restore(payload);
        if (addsSources && compilesTests(goal)) {
            project.addTestCompileSourceRoot(folders().generated.toString());
        } else if (addsSources) {
            project.addCompileSourceRoot(folders().generated.toString());
        }
        if (setsArtifact) {
            project.getArtifact().setFile(folders().classes.toFile());
        }
    }

    @Override
    public void prepare() throws IOException {
        folders().clear();
    }

    @Override
    public Optional<String> save(CachedWork keyed) throws IOException {
        List<String> roots =
                compilesTests(goal) ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots();
        return keyed.save(folders().collect().stream().map(Output::whole).collect(toList()), (out, masks) -> {
            out.writeBoolean(roots.contains(folders().generated.toString()));
            out.writeBoolean(
                    folders().classes.toFile().equals(project.getArtifact().getFile()));
        });
    }

    @Override
    public String label() {
        return project.getArtifactId() + " (" + goal.getExecutionId().replaceFirst("^default-", "") + ")";
    }

    @Override
    public String inPlaceOfLog() {
        return isIdle() ? "No sources to compile" : "Rune has these classes in its cache.";
    }

    @Override
    public boolean isIdle() {
        return inputs != null && !inputs.anySource();
    }

    private CompilerFolders folders() {
        return requireNonNull(inputs).folders;
    }
}
