package dev.rune.reactor.overlap;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Modules;
import java.io.File;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** The modules that come before one module. It tells where their classes will do in place of their jars. */
public final class Upstream {
    /** The enforcer's rules that look into jars, and pass over a folder. */
    private static final Set<String> RULES_ON_JARS = Set.of("enforceBytecodeVersion", "banDuplicateClasses");

    private final MavenProject project;
    private final List<Handover> dependencies;
    private final List<Handover> earlier;

    /**
     * Takes the modules that this one depends on, directly or not, in the reactor's order, and then all the modules
     * before this one.
     */
    Upstream(MavenProject project, List<Handover> dependencies, List<Handover> earlier) {
        this.project = project;
        this.dependencies = dependencies;
        this.earlier = earlier;
    }

    /** False if the module, or one of its plugins, needs an artifact that only packaging makes. */
    boolean letsModuleBegin() {
        return dependencies.stream()
                .filter(Handover::isPending)
                .allMatch(other -> other.isPlain() && !isUsedByAPlugin(other) && isUsedAsClasses(other));
    }

    /** False if the goal must wait until another module is packaged. */
    boolean isReadyFor(MojoExecution goal, GoalConfiguration configuration, boolean readsJars) {
        return !namesPendingModule(configuration)
                && (dependencies.stream().noneMatch(Handover::isPending)
                        || (!readsJars && classesWillDo(goal, configuration)));
    }

    /** False if the goal would give another result with folders of classes than with their jars. */
    public boolean classesWillDo(MojoExecution goal, GoalConfiguration configuration) {
        if (goal.getArtifactId().equals("maven-enforcer-plugin")) {
            return Collections.disjoint(configuration.entries("rules").keySet(), RULES_ON_JARS);
        }
        // From version 4 on, the compiler plugin resolves dependencies by itself.
        if (goal.getArtifactId().equals("maven-compiler-plugin")
                && !goal.getVersion().matches("[23]\\..*")) {
            return false;
        }
        // A modular build needs the jar of an automatic module, which has its name from that jar.
        return goal.getMojoDescriptor().getDependencyResolutionRequired() == null
                || !isModular(configuration)
                || dependencies.stream().filter(Handover::isPlain).allMatch(Handover::isWholeModule);
    }

    public boolean anyPutOffPackaging() {
        return dependencies.stream().anyMatch(Handover::isPlain);
    }

    /** The modules that have not ended, and so may still change under this one. */
    List<Handover> open() {
        return dependencies.stream().filter(other -> !other.hasEnded()).collect(toList());
    }

    /** Resolves the module's dependencies while none can begin packaging. Returns false if one is half packaged. */
    public boolean resolve(MavenLifecycle.GoalWork resolution) throws Exception {
        List<Handover> pending =
                dependencies.stream().filter(Handover::isPending).collect(toList());
        return resolveHolding(pending, resolution);
    }

    /**
     * Gives each resolved dependency on a module its file as of now, since Maven resolves only once.
     *
     * @param preferFolders true to take the classes even of a module that has been packaged
     */
    public void updateFiles(MavenSession session, boolean preferFolders) {
        Map<String, Handover> putOff = new HashMap<>();
        dependencies.stream().filter(Handover::isPlain).forEach(other -> putOff.put(other.project.getId(), other));
        for (Artifact artifact : putOff.isEmpty()
                ? Set.<Artifact>of()
                : session.getCurrentProject().getArtifacts()) {
            Handover other = putOff.get(
                    artifact.getGroupId() + ":" + artifact.getArtifactId() + ":jar:" + artifact.getBaseVersion());
            boolean ofTests = Handover.isTestJar(artifact.getType(), artifact.getClassifier());
            if (other != null && (ofTests || Handover.isMainJar(artifact.getType(), artifact.getClassifier()))) {
                File file = other.isPending() || preferFolders
                        ? other.folder(ofTests).toFile()
                        : session.getRepositorySession()
                                .getWorkspaceReader()
                                .findArtifact(RepositoryUtils.toArtifact(artifact));
                if (file != null) {
                    artifact.setFile(file);
                }
            }
        }
    }

    private static boolean resolveHolding(List<Handover> pending, MavenLifecycle.GoalWork resolution) throws Exception {
        if (pending.isEmpty()) {
            resolution.run();
            return true;
        }
        synchronized (pending.get(0)) {
            return !pending.get(0).isHalfPackaged() && resolveHolding(pending.subList(1, pending.size()), resolution);
        }
    }

    private boolean isUsedByAPlugin(Handover other) {
        return project.getBuildPlugins().stream()
                .anyMatch(plugin -> other.is(plugin.getGroupId(), plugin.getArtifactId())
                        || plugin.getDependencies().stream()
                                .anyMatch(dependency -> other.is(dependency.getGroupId(), dependency.getArtifactId())));
    }

    private boolean isUsedAsClasses(Handover other) {
        return project.getDependencies().stream()
                .filter(dependency -> other.is(dependency.getGroupId(), dependency.getArtifactId()))
                .allMatch(dependency -> (dependency.getType().equals("pom")
                        || (other.project.getPackaging().equals("jar")
                                && (Handover.isMainJar(dependency.getType(), dependency.getClassifier())
                                        || Handover.isTestJar(dependency.getType(), dependency.getClassifier())))));
    }

    /** A goal may resolve a module by its coordinates, as the compiler does for annotation processors. */
    private boolean namesPendingModule(GoalConfiguration configuration) {
        Set<String> names = new HashSet<>();
        configuration.forEachWrittenValue((element, value) -> {
            if (element.equals("artifactId") || value.contains(":")) {
                names.addAll(List.of(value.split(":", -1)));
            }
        });
        return !names.isEmpty()
                && earlier.stream()
                        .anyMatch(other -> other.isPending() && names.contains(other.project.getArtifactId()));
    }

    private boolean isModular(GoalConfiguration configuration) {
        return Stream.of(
                        project.getCompileSourceRoots(),
                        project.getTestCompileSourceRoots(),
                        configuration.texts("compileSourceRoots"))
                .flatMap(List::stream)
                .anyMatch(root ->
                        Files.exists(Modules.basedir(project).resolve(root).resolve("module-info.java")));
    }
}
