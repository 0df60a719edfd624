package dev.rune.inputs;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.inputs.incremental.Libraries;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenRuntime;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** All that one compilation reads. A compiler is not traced, so this class throws where its inputs can't be known. */
final class CompileInputs implements Key.Recipe {
    private static final Pattern OTHER_LANGUAGE = Pattern.compile(".*\\.(kt|groovy|scala|aj|clj)");

    /** Options that name files or code, or that send output elsewhere. */
    private static final Pattern OPAQUE_OPTION = Pattern.compile(
            "(?s).*(^|[\\s/=])(@\\S|-?(-?(boot|processor|source|class|module|upgrade-module|module-source|processor-module)-?path"
                    + "|Xbootclasspath|Xplugin|Xdoclint(?!:none)|Xprefer|Xstdout|extdirs|endorseddirs|-patch-module|J-javaagent)"
                    + "|(--system|-?processor|-proc:\\w+|-cp|-[dhps])([\\s=]|$)).*");

    /** These plugins compile Java too, and leave their classes alone while they think them up to date. */
    private static final Pattern OTHER_COMPILER = Pattern.compile(".*(aspectj|kotlin|groovy|gmaven|scala).*");

    private static final Set<String> UNKEYED = Set.of("staleMillis", "meminitial", "maxmem");

    private final BuildCache cache;
    private final MavenSession session;
    private final MojoExecution goal;
    private final GoalConfiguration configuration;
    private final Map<String, List<String>> parameters;
    final List<Path> sourceRoots;
    private final List<Path> classPath;
    private final Processors processors;
    final CompilerFolders folders;
    final Path jdk;

    /** The project's dependencies must be resolved for the goal. */
    CompileInputs(BuildCache cache, MavenSession session, MojoExecution goal, List<MojoExecution> goalsOfModule)
            throws IOException {
        this.cache = cache;
        this.session = session;
        this.goal = goal;
        configuration = new GoalConfiguration(session, goal);
        parameters = configuration.describe();
        checkOptions();
        Path basedir = session.getCurrentProject().getBasedir().toPath();
        sourceRoots = configuration.texts("compileSourceRoots").stream()
                .map(root -> basedir.resolve(root).normalize())
                .collect(toList());
        if (CompileWork.compilesTests(goal)
                && sourceRoots.stream().anyMatch(root -> Files.exists(root.resolve("module-info.java")))) {
            throw new Uncacheable(
                    "its tests have a module-info.java, with which javac may compile main sources among them");
        }
        folders = new CompilerFolders(session, goal, configuration, sourceRoots);
        checkFoldersAreUnshared(goalsOfModule);
        classPath = classPath();
        processors = new Processors(cache, session, configuration, classPath);
        if (folders.isForOtherRelease()
                && (processors.any() || !Contents.filesIn(folders.generated).isEmpty())) {
            throw new Uncacheable("it shares its generated sources with another release's");
        }
        classPath.remove(folders.classes);
        jdk = cache.jdk(session, configuration, configuration.flag("fork") ? configuration.text("executable") : "");
    }

    @Override
    public void fill(Key key) throws IOException {
        BuildCache.putGoal(key, goal, parameters, UNKEYED);
        JvmKey.putJdk(key, jdk);
        key.put("the execution", goal.getGoal() + "@" + goal.getExecutionId());
        key.put("the project's version", session.getCurrentProject().getVersion());
        if (configuration.text("encoding").isEmpty()) {
            key.put("the system's encoding", Charset.defaultCharset().name());
        }
        Predicate<String> isRead = name -> processors.any() || name.endsWith(".class") || name.endsWith(".java");
        for (Path root : sourceRoots) {
            for (String name : Contents.filesIn(root)) {
                if (OTHER_LANGUAGE.matcher(name).matches()) {
                    throw new Uncacheable(root.resolve(name) + " is in another language");
                }
            }
            key.putFiles(root, name -> isRead.test(name) && !root.resolve(name).startsWith(folders.generated));
        }
        classPathKey().putApi(key, processors.any());
        // Another release's folder lies inside the main classes, which are on its class path.
        String own = key.roots().name(folders.classes) + "/";
        key.parts.keySet().removeIf(part -> part.startsWith(own));
        folders.putForeign(key, isRead);
        processors.putInto(key, sourceRoots);
    }

    boolean hasProcessors() {
        return processors.any();
    }

    ClassPathKey classPathKey() {
        return cache.classPath(classPath);
    }

    Libraries libraries() throws IOException {
        return new Libraries(classPath, classPathKey().listed(), cache.open().contents);
    }

    Charset encoding() {
        String named = configuration.text("encoding");
        return named.isEmpty() ? Charset.defaultCharset() : Charset.forName(named);
    }

    boolean anySource() {
        return sourceRoots.stream().anyMatch(Files::isDirectory);
    }

    private void checkOptions() throws Uncacheable {
        if (!goal.getVersion().matches("3\\.[1-9][\\d.]*")) {
            throw new Uncacheable("Rune knows maven-compiler-plugin 3.1 to 3.x, and not " + goal.getVersion());
        }
        if (!configuration.text("compilerId").equals("javac")) {
            throw new Uncacheable("its compiler is " + configuration.text("compilerId"));
        }
        if (!configuration.flag("failOnError")) {
            throw new Uncacheable("it has failOnError=false");
        }

        if (MavenRuntime.variable(session, "JDK_JAVAC_OPTIONS") != null) {
            throw new Uncacheable("JDK_JAVAC_OPTIONS is set");
        }
        for (Map.Entry<String, List<String>> parameter : parameters.entrySet()) {
            for (String option : parameter.getKey().contains("ompilerArg") ? parameter.getValue() : List.<String>of()) {
                if (OPAQUE_OPTION.matcher(option).matches()) {
                    throw new Uncacheable(
                            "Rune does not follow its option " + option.replaceFirst("^/\\w+/(arg=)?", ""));
                }
            }
        }
        if (goal.getPlugin().getDependencies().stream()
                .anyMatch(dependency -> !dependency.getGroupId().matches("org\\.ow2\\.asm|org\\.codehaus\\.plexus"))) {
            throw new Uncacheable("the compiler plugin has dependencies of its own");
        }
    }

    private void checkFoldersAreUnshared(List<MojoExecution> goalsOfModule) throws Uncacheable {
        Path generated = session.getCurrentProject().getBasedir().toPath().relativize(folders.generated);
        for (MojoExecution other : goalsOfModule) {
            GoalConfiguration its = new GoalConfiguration(session, other);
            boolean shares;
            if (OTHER_COMPILER.matcher(other.getArtifactId()).matches()) {
                shares = true;
            } else if (CompileWork.compiles(other)) {
                shares = !(other.getGoal() + other.getExecutionId()).equals(goal.getGoal() + goal.getExecutionId())
                        && !CompileWork.isSkipped(its)
                        && folders.overlaps(CompilerFolders.classesOf(its));
            } else {
                List<String> values = new ArrayList<>();
                its.forEachWrittenValue((element, value) -> values.add(value));
                shares = !other.getArtifactId().equals("build-helper-maven-plugin")
                        && values.stream().anyMatch(value -> value.contains(generated.toString()));
            }
            if (shares) {
                throw new Uncacheable("it shares a folder with " + other.getArtifactId() + ":" + other.getGoal() + "@"
                        + other.getExecutionId());
            }
        }
    }

    private List<Path> classPath() throws IOException {
        MavenProject project = session.getCurrentProject();
        try {
            return (CompileWork.compilesTests(goal)
                            ? project.getTestClasspathElements()
                            : project.getCompileClasspathElements())
                    .stream()
                            .map(element -> Path.of(element).normalize())
                            .collect(Collectors.toCollection(ArrayList::new));
        } catch (DependencyResolutionRequiredException e) {
            throw new IOException(e);
        }
    }
}
