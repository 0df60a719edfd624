package dev.rune.inputs;

import static java.util.stream.Collectors.toSet;

import dev.rune.cache.Cache;
import dev.rune.cache.SharedStore;
import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Store;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.HttpCache;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.session.Round;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecution;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.jspecify.annotations.Nullable;

/** The cache as one round sees it. */
public final class BuildCache implements Closeable {
    public final Round round;

    /** Each module's configurations of Surefire so far, and whether they were a hit. */
    final Map<List<Object>, Boolean> configurationsSeen = new ConcurrentHashMap<>();

    private final Store store;
    private final @Nullable HttpCache server;
    private final Cache cache;
    private final Set<Path> buildFolders;

    public BuildCache(Round round) {
        this.round = round;
        OptionValues options = round.spec.options;
        store = new Store(round.history.home.root, options.get(Options.CACHE_MAX_SIZE), round.history.home::unwritable);
        server = options.get(Options.CACHE_REMOTE)
                .map(url -> HttpCache.of(url, round.session, round.lifecycle.container, round.dispatcher::warning))
                .orElse(null);
        cache = new Cache(
                store,
                server == null ? null : new SharedStore(server, options.get(Options.CACHE_PUSH), store),
                new Contents(store, System::currentTimeMillis, round.warmth.facts()));
        buildFolders = round.session.getAllProjects().stream()
                .map(Modules::buildFolder)
                .collect(toSet());
        try {
            JvmKey.checkSystem();
        } catch (Uncacheable e) {
            if (options.get(Options.CACHE)) {
                round.dispatcher.notice("Nothing is cached: " + e.getMessage() + ".");
            }
        }
    }

    /** Forgets a module's configurations of Surefire. Call before its tests run again, so that they count as new. */
    public void forget(String module) {
        configurationsSeen.keySet().removeIf(seen -> seen.get(0).equals(module));
    }

    /** Throws unless this build may use the cache at all. */
    Cache open() throws Uncacheable {
        JvmKey.checkSystem();
        if (RequestedGoals.deploysRelease(round.session, round.spec.tasks)) {
            throw new Uncacheable("the build deploys a release");
        }
        return cache;
    }

    Surroundings surroundings(Path jdk, Map<String, String> environment, Map<String, String> properties)
            throws IOException {
        Path repository = round.session
                .getRepositorySession()
                .getLocalRepository()
                .getBasedir()
                .toPath();
        return new Surroundings(
                new Roots(Modules.root(round.session), repository, jdk), cache.contents, environment, properties);
    }

    ClassPathKey classPath(List<Path> elements) {
        return new ClassPathKey(elements, element -> buildFolders.contains(element.getParent()));
    }

    /** Returns the JDK that Surefire or the compiler would choose. Throws if its launcher is a script. */
    Path jdk(MavenSession ofModule, GoalConfiguration goal, String executable) throws IOException {
        Path jdk = round.toolchains().jdk(ofModule, goal, executable);
        JvmKey.checkLauncher(
                round.toolchains().program(ofModule, goal, executable).orElse(jdk.resolve("bin/java")));
        return jdk;
    }

    <T> T component(Class<T> type) throws IOException {
        try {
            return round.lifecycle.container.lookup(type);
        } catch (ComponentLookupException e) {
            throw new IOException("This Maven has no " + type.getSimpleName(), e);
        }
    }

    /** Adds a plugin and its goal's parameters to the key, apart from the {@code unkeyed} parameters. */
    static void putGoal(Key key, MojoExecution goal, Map<String, List<String>> parameters, Set<String> unkeyed) {
        String plugin = goal.getArtifactId();
        key.put("Rune's version", MavenRuntime.runeVersion());
        key.put("the version of " + plugin, goal.getVersion());
        for (Dependency dependency : goal.getPlugin().getDependencies()) {
            key.put("a dependency of " + plugin, dependency.getManagementKey() + ":" + dependency.getVersion());
        }
        parameters.forEach((name, values) -> {
            if (!unkeyed.contains(name)) {
                values.forEach(value -> key.put("the parameter " + name, value));
            }
        });
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
        store.trim();
    }
}
