package dev.rune.extension;

import dev.rune.maven.MavenRuntime;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;

/** What keeps Rune's builder from running a build. */
final class Obstacles {
    /** The hook through which the Apache build cache takes over all of a module's goals at once. */
    private static final String STRATEGY = "org.apache.maven.plugin.MojosExecutionStrategy";

    private static final String BUILD_CACHE = "org.apache.maven.buildcache.";
    private static final String BUILD_CACHE_ENABLED = "maven.build.cache.enabled";

    private Obstacles() {}

    static Optional<String> find(MavenSession session, PlexusContainer container, RuneBuilder builder) {
        String chosen = session.getRequest().getBuilderId();
        boolean replaceable = chosen.equals("multithreaded")
                || (chosen.equals("singlethreaded") && session.getRequest().getDegreeOfConcurrency() == 1)
                || (chosen.equals("smart") && MavenRuntime.isMvnd(session));
        if (!replaceable) {
            return Optional.of("the builder '" + chosen + "' was chosen");
        }
        try {
            builder.lifecycle();
            return strategies(session, container).stream()
                    .flatMap(strategy -> ofStrategy(session, strategy).stream())
                    .findFirst();
        } catch (UnsupportedOperationException | ComponentLookupException e) {
            return Optional.of("Rune does not know this Maven, as " + e.getMessage());
        }
    }

    private static Optional<String> ofStrategy(MavenSession session, String strategy) {
        if (!strategy.startsWith(BUILD_CACHE)) {
            return Optional.of(strategy + " decides how goals run")
                    .filter(other -> !strategy.endsWith(".DefaultMojosExecutionStrategy"));
        }
        String enabled = session.getUserProperties()
                .getProperty(
                        BUILD_CACHE_ENABLED, session.getSystemProperties().getProperty(BUILD_CACHE_ENABLED, "true"));
        return Optional.of("the Apache build cache decides how goals run. -D" + BUILD_CACHE_ENABLED
                        + "=false turns it off, and Rune on")
                .filter(obstacle -> Boolean.parseBoolean(enabled));
    }

    /** Rune's class loader can't see other extensions, so this looks from those in which Maven builds the modules. */
    private static Set<String> strategies(MavenSession session, PlexusContainer container)
            throws ComponentLookupException {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        Set<ClassLoader> loaders = new LinkedHashSet<>(Set.of(container.getContainerRealm()));
        session.getProjects().stream()
                .map(MavenProject::getClassRealm)
                .filter(Objects::nonNull)
                .forEach(loaders::add);
        Set<String> strategies = new LinkedHashSet<>();
        try {
            for (ClassLoader loader : loaders) {
                thread.setContextClassLoader(loader);
                if (container.hasComponent(STRATEGY)) {
                    strategies.add(container.lookup(STRATEGY).getClass().getName());
                }
            }
        } finally {
            thread.setContextClassLoader(own);
        }
        return strategies;
    }
}
