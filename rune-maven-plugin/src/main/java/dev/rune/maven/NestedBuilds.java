package dev.rune.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.report.BuildProblem;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.ValueFiles;
import dev.rune.spec.Request;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.maven.Maven;
import org.apache.maven.exception.DefaultExceptionHandler;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.model.building.ModelProblem;
import org.apache.maven.plugin.PluginArtifactsCache;
import org.apache.maven.plugin.PluginDescriptorCache;
import org.apache.maven.plugin.PluginRealmCache;
import org.apache.maven.project.ProjectBuildingException;
import org.apache.maven.project.ProjectBuildingResult;
import org.apache.maven.project.artifact.ProjectArtifactsCache;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.eclipse.aether.DefaultRepositoryCache;

/** Runs further builds in this JVM, each with the command line of the one that Maven was started for. */
public final class NestedBuilds {
    private final PlexusContainer container;
    private final MavenExecutionRequest original;

    public NestedBuilds(PlexusContainer container, MavenExecutionRequest original) {
        this.container = container;
        this.original = original;
    }

    /** Returns a request that shares nothing with the original that a build changes. Maven logs none of its events. */
    public MavenExecutionRequest request(List<String> goals) {
        MavenExecutionRequest copy = new DefaultMavenExecutionRequest();
        // Maven's own copy method leaves out -pl and more, and which fields there are depends on its version.
        for (Field field : DefaultMavenExecutionRequest.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())
                    && !Set.of("data", "projectBuildingRequest").contains(field.getName())) {
                try {
                    field.setAccessible(true);
                    field.set(copy, field.get(original));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        copy.getData().putAll(original.getData());
        copy.getData().remove(Request.class.getName());
        // These setters copy what they are given.
        return copy.setGoals(goals)
                .setUserProperties(original.getUserProperties())
                .setSystemProperties(original.getSystemProperties())
                .setRepositoryCache(new DefaultRepositoryCache())
                .setStartTime(Date.from(Instant.now()))
                .setExecutionListener(new AbstractExecutionListener());
    }

    /** Each build has a thread of its own, since Maven leaves its projects in thread-local variables. */
    public List<Throwable> run(MavenExecutionRequest request) {
        List<Throwable> failures = new ArrayList<>();
        Thread build = new Thread(
                () -> {
                    try {
                        use(
                                Maven.class,
                                maven -> failures.addAll(maven.execute(request).getExceptions()));
                    } catch (ComponentLookupException | RuntimeException | Error e) {
                        failures.add(e);
                    }
                },
                "rune-maven");
        build.start();
        boolean interrupted = false;
        while (build.isAlive()) {
            try {
                build.join();
            } catch (InterruptedException e) {
                interrupted = true;
                build.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return failures;
    }

    /** Maven's components are found and run under its own class loader, and not that of an extension. */
    private <T> void use(Class<T> component, Consumer<T> work) throws ComponentLookupException {
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        thread.setContextClassLoader(container.getContainerRealm());
        try {
            work.accept(container.lookup(component));
        } finally {
            thread.setContextClassLoader(loader);
        }
    }

    /** Has the next build resolve dependencies anew. Maven would keep even a failure to resolve them. */
    public void forgetDependencies() throws ComponentLookupException {
        use(ProjectArtifactsCache.class, ProjectArtifactsCache::flush);
        use(PluginArtifactsCache.class, PluginArtifactsCache::flush);
    }

    /** Has the next build load its plugins anew. */
    public void forgetPlugins() throws ComponentLookupException {
        use(PluginDescriptorCache.class, PluginDescriptorCache::flush);
        use(PluginRealmCache.class, PluginRealmCache::flush);
    }

    /** Words what has stopped a build before its first module, with a problem for each error in a POM. */
    public static List<BuildProblem> problemsOf(Throwable failure, Path root) {
        List<ProjectBuildingResult> results = failure instanceof ProjectBuildingException
                ? requireNonNullElse(((ProjectBuildingException) failure).getResults(), List.of())
                : List.of();
        List<BuildProblem> problems = results.stream()
                .flatMap(result -> result.getProblems().stream())
                .filter(problem -> problem.getSeverity() != ModelProblem.Severity.WARNING)
                .map(problem -> new BuildProblem("", "", problem.getMessage(), placeOf(problem, root), false))
                .collect(toList());
        return problems.isEmpty()
                ? List.of(BuildProblem.ofBuild(
                        new DefaultExceptionHandler().handleException(failure).getMessage()))
                : problems;
    }

    private static Optional<Place> placeOf(ModelProblem problem, Path root) {
        File pom = new File(problem.getSource());
        try {
            List<String> lines =
                    new String(Files.readAllBytes(pom.toPath()), UTF_8).lines().collect(toList());
            return Optional.of(
                    Place.in(ValueFiles.relative(root, pom.toPath()), Math.max(1, problem.getLineNumber()), lines));
        } catch (IOException noFile) {
            return Optional.empty();
        }
    }
}
