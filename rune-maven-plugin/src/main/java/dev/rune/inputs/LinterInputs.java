package dev.rune.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Year;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** All that the goal of a {@link LinterWork} may read or write. A goal is not traced, so this errs on the wide side. */
final class LinterInputs implements Key.Recipe {
    /** These properties are left out of the key, as they choose tests and change from one run to the next. */
    private static final Pattern UNKEYED_PROPERTY =
            Pattern.compile("rune\\..*|surefire\\..*|test|groups|excludedGroups");

    /** Matches a parameter from {@link GoalConfiguration#describe} that leads to a git ref, a program or a URL. */
    private static final Pattern NOT_FOLLOWED =
            Pattern.compile("(?is)[^=]*/(ratchetFrom|npm\\w*|nodeExecutable|pathToExe)=.+"
                    + "|(?!/instructions/)[^=]*(location|file|url)s?=\\s*(https?|jar):.*");

    private static final Pattern SEPARATOR = Pattern.compile("\\s*([,=\\n]|file:)\\s*");

    /** The parameters that name the folders into which bnd's plugins write. */
    private static final List<String> OUTPUT_FOLDERS = List.of("manifestLocation", "scrLocation", "outputDir");

    private static final List<String> INHERITED_FILES =
            List.of(".editorconfig", ".gitattributes", ".gitignore", ".springjavaformatconfig");

    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution goal;
    private final Path jdk;
    private final Path basedir;
    private final Path buildFolder;
    private final Map<String, List<String>> parameters;

    /** The project's dependencies must be resolved for the goal. */
    LinterInputs(MavenSession session, MojoExecution goal, Path jdk) throws Uncacheable {
        this.session = session;
        this.goal = goal;
        this.jdk = jdk;
        project = session.getCurrentProject();
        basedir = Modules.basedir(project);
        buildFolder = Modules.buildFolder(project);
        GoalConfiguration configuration = new GoalConfiguration(session, goal);
        parameters = configuration.describe();
        checkPlugin();
        if (OUTPUT_FOLDERS.stream()
                .anyMatch(name -> configuration.file(name).normalize().equals(buildFolder))) {
            throw new Uncacheable("it has no folder of its own under " + buildFolder);
        }
    }

    @Override
    public void fill(Key key) throws IOException {
        BuildCache.putGoal(key, goal, parameters, Set.of());
        JvmKey.putJdk(key, jdk);
        key.put("the execution", project.getId() + " " + goal.getGoal() + "@" + goal.getExecutionId());
        key.put("the system's encoding", Charset.defaultCharset().name());
        // A licence header may have to name this year.
        key.put("the year", Year.now(ZoneId.systemDefault()).toString());
        project.getInjectedProfileIds().values().forEach(ids -> key.put("the active profiles", ids.toString()));
        putProperties(key, session.getUserProperties());
        // bnd's macros can read any property of the project.
        if (goal.getArtifactId().matches("bnd-maven-plugin|maven-bundle-plugin")) {
            putProperties(key, project.getProperties());
        }
        ProjectFiles files = new ProjectFiles(key, basedir, buildFolder);
        files.putWithModules(basedir);
        for (Path folder : sharedFolders()) {
            files.putWithoutModules(folder);
        }
        Set<Path> named = namedPaths();
        for (Path path : named) {
            putNamed(key, files, path);
        }
        for (Path path : new RuleFiles(bases(named)).namedBy(named)) {
            if (Files.isDirectory(path)) {
                files.putWithModules(path);
            } else {
                key.putContent(path);
            }
        }
        putSettingsAbove(key);
        putClasses(key);
    }

    /** The folders that a path in a file of rules may start from. */
    private Set<Path> bases(Set<Path> named) {
        Set<Path> bases = sharedFolders();
        bases.addAll(List.of(basedir, buildFolder, Path.of("").toAbsolutePath()));
        named.stream()
                .filter(path -> Files.isDirectory(path) && !path.startsWith(basedir))
                .forEach(bases::add);
        return bases;
    }

    /** Keys the settings files in every folder above the module, since formatters look for them up to the root. */
    private void putSettingsAbove(Key key) throws IOException {
        for (Path folder = basedir.getParent(); folder != null; folder = folder.getParent()) {
            for (String name : INHERITED_FILES) {
                if (Files.isRegularFile(folder.resolve(name))) {
                    key.putContent(folder.resolve(name));
                }
            }
        }
    }

    private static void putProperties(Key key, Properties properties) {
        for (String name : properties.stringPropertyNames()) {
            if (!UNKEYED_PROPERTY.matcher(name).matches()) {
                key.put("the property " + name, name + "=" + properties.getProperty(name));
            }
        }
    }

    private void checkPlugin() throws Uncacheable {
        for (Dependency dependency : goal.getPlugin().getDependencies()) {
            if (!isRelease(dependency.getVersion()) || isModule(dependency.getArtifactId())) {
                throw new Uncacheable("its plugin depends on " + dependency.getArtifactId() + ", which may change");
            }
        }
        if (!isRelease(goal.getVersion())) {
            throw new Uncacheable("its plugin is a snapshot");
        }
        for (String value : values().toArray(String[]::new)) {
            if (NOT_FOLLOWED.matcher(value).matches()
                    || RuleFiles.UNFOLLOWED.matcher(value).find()
                    || namesChangingArtifact(value)) {
                throw new Uncacheable("Rune does not follow its parameter " + value.substring(1, value.indexOf('=')));
            }
        }
    }

    /** A goal may resolve an artifact by itself, as forbiddenapis and animal-sniffer do their signatures. */
    private boolean namesChangingArtifact(String placeAndValue) {
        String[] parts = placeAndValue.split("=", 2);
        return (parts[0].endsWith("/version") && !isRelease(parts[1]))
                || (parts[0].endsWith("/artifactId") && isModule(parts[1]));
    }

    private boolean isModule(String artifactId) {
        return session.getAllProjects().stream()
                .anyMatch(module -> module.getArtifactId().equals(artifactId));
    }

    private static boolean isRelease(String version) {
        return !version.matches("(?i).*(SNAPSHOT|[\\])])|LATEST|RELEASE");
    }

    /** Returns the folders that may hold shared rules: those of parent POMs, and those above the module up to the top. */
    private Set<Path> sharedFolders() {
        Set<Path> folders = new TreeSet<>();
        for (MavenProject parent = project.getParent(); parent != null; parent = parent.getParent()) {
            if (parent.getBasedir() != null) {
                folders.add(Modules.basedir(parent));
            }
        }
        Path top = requireNonNullElse(session.getRequest().getMultiModuleProjectDirectory(), project.getBasedir())
                .toPath()
                .toAbsolutePath()
                .normalize();
        for (Path above = basedir.getParent(); above != null && above.startsWith(top); above = above.getParent()) {
            folders.add(above);
        }
        return folders;
    }

    /** Returns the existing paths that the POM or a parameter names. Any value may be a path, so each is tried as one. */
    private Set<Path> namedPaths() {
        List<String> texts = new ArrayList<>(project.getCompileSourceRoots());
        texts.addAll(project.getTestCompileSourceRoots());
        Stream.concat(project.getResources().stream(), project.getTestResources().stream())
                .forEach(resource -> texts.add(resource.getDirectory()));
        values().map(value -> value.substring(value.indexOf('=') + 1))
                .flatMap(value -> Stream.concat(Stream.of(value), SEPARATOR.splitAsStream(value)))
                .forEach(texts::add);
        Set<Path> shared = sharedFolders();
        shared.add(Path.of("").toAbsolutePath());
        Set<Path> paths = new TreeSet<>();
        for (String text : texts) {
            // A pattern stands for the folder that it starts in.
            String fixed = text.replaceFirst("(?s)[^/]*[*?].*", "");
            if (!fixed.matches("/*")) {
                Stream.concat(
                                Stream.of(resolve(basedir, fixed)).filter(File::exists),
                                // Checkstyle looks for its files from each parent, and from where Maven was started,
                                // too.
                                shared.stream()
                                        .map(folder -> resolve(folder, fixed))
                                        .filter(File::isFile))
                        .forEach(file -> paths.add(file.toPath().normalize()));
            }
        }
        return paths;
    }

    /** Resolves a name as a {@code File}, because a {@code Path} would throw for text that is not a valid path. */
    private static File resolve(Path folder, String name) {
        return new File(name).isAbsolute() ? new File(name) : new File(folder.toFile(), name);
    }

    private void putNamed(Key key, ProjectFiles files, Path path) throws IOException {
        if (Files.isDirectory(path)) {
            if (!path.equals(buildFolder)) {
                files.putWithModules(path);
            }
        } else if (buildFolder.equals(path.getParent())) {
            key.putContent(path);
        } else {
            // The whole folder is keyed, since a file of rules may include the files beside it.
            files.putWithoutModules(requireNonNull(path.getParent()));
        }
    }

    private void putClasses(Key key) throws IOException {
        String scope = goal.getMojoDescriptor().getDependencyResolutionRequired();
        if (scope == null) {
            return;
        }
        key.putFiles(Path.of(project.getBuild().getOutputDirectory()), name -> true);
        // The bundle plugin asks for the tests' dependencies, but describes only the main classes.
        if (scope.equals("test") && !goal.getArtifactId().equals("maven-bundle-plugin")) {
            key.putFiles(Path.of(project.getBuild().getTestOutputDirectory()), name -> true);
        }
        for (Artifact dependency : project.getArtifacts()) {
            key.put(
                    "the dependencies",
                    dependency.getId() + ":" + dependency.getScope() + ":" + dependency.isOptional());
            Path file = requireNonNull(dependency.getFile()).toPath();
            if (Files.isDirectory(file)) {
                key.putContent(file);
            } else {
                key.putArchive(file);
            }
        }
    }

    private Stream<String> values() {
        return parameters.values().stream().flatMap(List::stream);
    }
}
