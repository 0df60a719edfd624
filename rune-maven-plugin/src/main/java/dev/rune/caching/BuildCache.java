package dev.rune.caching;

import static java.util.stream.Collectors.toSet;

import dev.rune.cache.Cache;
import dev.rune.cache.ClassPathKey;
import dev.rune.cache.JvmKey;
import dev.rune.cache.Key;
import dev.rune.cache.Roots;
import dev.rune.cache.SharedStore;
import dev.rune.cache.Store;
import dev.rune.cache.Surroundings;
import dev.rune.cache.Uncacheable;
import dev.rune.dispatch.Dispatcher;
import dev.rune.history.HomeFolder;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.maven.Toolchains;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.jspecify.annotations.Nullable;

/** The cache as one build sees it. */
public final class BuildCache implements Closeable {
    private final MavenSession session;
    private final PlexusContainer container;
    private final Dispatcher dispatcher;
    private final boolean deploysRelease;
    private final Store store;
    private final @Nullable HttpCache server;
    private final Cache cache;
    private final Set<Path> buildFolders;

    public BuildCache(
            MavenSession session,
            PlexusContainer container,
            Dispatcher dispatcher,
            HomeFolder home,
            boolean deploysRelease) {
        this.session = session;
        this.container = container;
        this.dispatcher = dispatcher;
        this.deploysRelease = deploysRelease;
        OptionValues options = new MavenOptions(session).ofBuild();
        store = new Store(home.root(), options.get(Options.CACHE_MAX_SIZE), home::unwritable);
        server = options.get(Options.CACHE_REMOTE)
                .map(url -> HttpCache.of(url, session, container, dispatcher::warning))
                .orElse(null);
        cache = new Cache(
                store, server == null ? null : new SharedStore(server, options.get(Options.CACHE_PUSH), store));
        buildFolders =
                session.getAllProjects().stream().map(Modules::buildFolder).collect(toSet());
    }

    /** Throws unless this build may use the cache at all. */
    public Cache open() throws Uncacheable {
        JvmKey.checkSystem();
        if (deploysRelease) {
            throw new Uncacheable("the build deploys a release");
        }
        return cache;
    }

    /** Says once if the user asks for a cache that this system can't have. */
    public void checkSystem() {
        try {
            JvmKey.checkSystem();
        } catch (Uncacheable e) {
            if (new MavenOptions(session).ofBuild().get(Options.CACHE)) {
                dispatcher.notice("Nothing is cached: " + e.getMessage() + ".");
            }
        }
    }

    boolean isUsable() {
        try {
            open();
            return true;
        } catch (Uncacheable explainedElsewhere) {
            return false;
        }
    }

    public Surroundings surroundings(Path jdk, Map<String, String> environment, Map<String, String> properties)
            throws IOException {
        File project = session.getRequest().getMultiModuleProjectDirectory();
        Roots roots = new Roots(
                project == null ? Path.of(session.getExecutionRootDirectory()) : project.toPath(),
                session.getRepositorySession().getLocalRepository().getBasedir().toPath(),
                jdk);
        return new Surroundings(roots, cache.contents(), environment, properties);
    }

    public ClassPathKey classPath(List<Path> elements) {
        return new ClassPathKey(elements, element -> buildFolders.contains(element.getParent()));
    }

    /**
     * The JDK that Surefire or the compiler would choose.
     *
     * @param executable the program that the goal's configuration names, or else empty
     */
    public Path jdk(MavenSession ofModule, GoalConfiguration goal, String executable) throws IOException {
        Optional<String> program = executable.isEmpty() ? toolchainJava(ofModule, goal) : Optional.of(executable);
        if (program.isEmpty()) {
            return Path.of(System.getProperty("java.home"));
        }
        Path onWindows = Path.of(program.get() + ".exe");
        return (Files.exists(onWindows) ? onWindows : Path.of(program.get()))
                .toRealPath()
                .resolve("../..")
                .normalize();
    }

    /** Throws if a script starts the JVM that {@link #jdk} is asked about with the same arguments. */
    public void checkLauncher(MavenSession ofModule, GoalConfiguration goal, String executable) throws IOException {
        Optional<String> program = executable.isEmpty() ? toolchainJava(ofModule, goal) : Optional.of(executable);
        JvmKey.checkLauncher(program.map(Path::of).orElse(Path.of(System.getProperty("java.home"), "bin", "java")));
    }

    private Optional<String> toolchainJava(MavenSession ofModule, GoalConfiguration goal) throws Uncacheable {
        try {
            return new Toolchains(container).java(ofModule, goal);
        } catch (Exception e) {
            throw new Uncacheable("its toolchain can't be found: " + e);
        }
    }

    <T> T lookUp(Class<T> component) throws IOException {
        try {
            return container.lookup(component);
        } catch (ComponentLookupException e) {
            throw new IOException("This Maven has no " + component.getSimpleName(), e);
        }
    }

    /** Keys a plugin and its goal's parameters, apart from the given ones. */
    public static void putGoal(Key key, MojoExecution goal, Map<String, List<String>> parameters, Set<String> unkeyed) {
        String plugin = goal.getArtifactId();
        key.put("Rune's version", MavenRuntime.runeVersion());
        key.put("the version of " + plugin, goal.getVersion());
        goal.getPlugin()
                .getDependencies()
                .forEach(dependency -> key.put(
                        "a dependency of " + plugin, dependency.getManagementKey() + ":" + dependency.getVersion()));
        parameters.forEach((name, values) -> {
            if (!unkeyed.contains(name)) {
                values.forEach(value -> key.put("the parameter " + name, value));
            }
        });
    }

    /** Says why some work runs, if {@code rune.explain} asks. */
    public void explain(OptionValues options, String label, String text) {
        if (options.get(Options.EXPLAIN)) {
            dispatcher.notice("explain " + label + "  " + text + ".");
        }
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
        store.trim();
    }
}
