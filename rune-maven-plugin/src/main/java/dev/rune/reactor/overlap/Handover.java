package dev.rune.reactor.overlap;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * What a module offers to those that are built before it has ended. Its packaging keeps stock Maven's turn, so until
 * then they get the folders of its classes. Any thread may ask.
 */
public final class Handover {
    /** These plugins only attach an artifact, which another module gets only by naming its classifier or type. */
    private static final Pattern ONLY_ATTACHES = Pattern.compile("maven-(source|javadoc|site|plugin)-plugin|spdx-.*");

    private static final Pattern SHAPES_THE_JAR =
            Pattern.compile("includes|excludes|classesDirectory|testClassesDirectory|classifier|skip");

    /** These entries need the jar: a compiler reads other releases' classes only there, and a processor its manifest. */
    private static final List<String> DIFFERS_IN_A_JAR =
            List.of("META-INF/versions", "META-INF/services/javax.annotation.processing.Processor");

    final MavenProject project;
    private final boolean classesAreUsed;
    private final boolean testClassesAreUsed;
    private final Set<MojoExecution> pending = ConcurrentHashMap.newKeySet();
    private volatile boolean anyPutOff;
    private volatile boolean plain = true;
    private volatile boolean packaging;
    private volatile boolean released;
    private volatile boolean spoiled;
    private volatile boolean ended;
    private volatile @Nullable FolderSnapshot classes;

    /** Takes the modules that depend on this one directly. */
    Handover(MavenProject project, List<MavenProject> dependents) {
        this.project = project;
        classesAreUsed = !dependents.isEmpty();
        testClassesAreUsed = dependents.stream()
                .flatMap(dependent -> dependent.getDependencies().stream())
                .anyMatch(dependency -> is(dependency.getGroupId(), dependency.getArtifactId())
                        && isTestJar(dependency.getType(), dependency.getClassifier()));
    }

    static boolean isTestJar(String type, @Nullable String classifier) {
        return "tests".equals(classifier)
                ? type.matches("jar|test-jar")
                : type.equals("test-jar") && isNone(classifier);
    }

    static boolean isMainJar(String type, @Nullable String classifier) {
        return type.equals("jar") && isNone(classifier);
    }

    boolean is(String groupId, String artifactId) {
        return project.getArtifactId().equals(artifactId)
                && project.getGroupId().equals(groupId);
    }

    /** Notes a packaging goal that later modules don't wait for. */
    void putOff(MojoExecution goal, GoalConfiguration configuration) {
        if (!keepsClassesAsTheyAre(goal, configuration)) {
            plain = false;
        }
        anyPutOff = true;
        pending.add(goal);
    }

    /** Notes that packaging begins, once no module is resolving this one. Call before any step that was put off. */
    public synchronized void beginLateSteps() {
        packaging = true;
    }

    public void packaged(MojoExecution goal) {
        pending.remove(goal);
    }

    /** True while a part of the packaging has not run. */
    public boolean isPending() {
        return !ended && !pending.isEmpty();
    }

    /** True while a needed test jar may be missing. From the package phase on, Maven takes no folder in its place. */
    boolean isHalfPackaged() {
        return packaging && testClassesAreUsed && isPending();
    }

    /** True if packaging was put off, and its jars hold the classes and nothing else that a compiler reads. */
    public boolean isPlain() {
        return anyPutOff && plain;
    }

    /** True if the classes have a module descriptor with a version. Otherwise the jar adds one, which dependents record. */
    boolean isWholeModule() {
        try (InputStream in = Files.newInputStream(folder(false).resolve("module-info.class"))) {
            return ModuleDescriptor.read(in).rawVersion().isPresent();
        } catch (IOException | RuntimeException automaticOrTooNew) {
            return project.getPackaging().equals("pom");
        }
    }

    Path folder(boolean ofTests) {
        return Modules.classesFolder(project, ofTests);
    }

    /** Lets later modules build on this one, and starts to watch the classes that they use. */
    public void release() {
        released = true;
        if (classesAreUsed && !ended) {
            List<Path> folders = testClassesAreUsed ? List.of(folder(false), folder(true)) : List.of(folder(false));
            classes = FolderSnapshot.withContent(folders, Set.of());
        }
    }

    /** Notes that the module runs its goals again, which spoils what later modules have built on it. */
    void withdraw() {
        spoiled |= released;
    }

    /** True if what later modules built on has changed. */
    boolean isSpoiled() {
        return spoiled;
    }

    boolean hasEnded() {
        return ended;
    }

    public void end() {
        FolderSnapshot before = classes;
        classes = null;
        // Tests often leave files beside their resources, and no compiler reads those.
        spoiled |= before != null
                && before.changes().stream()
                        .anyMatch(path -> !path.startsWith(folder(true))
                                || path.toString().endsWith(".class"));
        ended = true;
    }

    private boolean keepsClassesAsTheyAre(MojoExecution goal, GoalConfiguration configuration) {
        boolean ofTests = goal.getGoal().equals("test-jar");
        if (!goal.getArtifactId().equals("maven-jar-plugin")) {
            return ONLY_ATTACHES.matcher(goal.getArtifactId()).matches();
        }
        return (ofTests && !testClassesAreUsed)
                || (configuration
                                .changedParameters(SHAPES_THE_JAR.asMatchPredicate())
                                .isEmpty()
                        && !configuration.flag("archive", "manifest", "addClasspath")
                        && configuration
                                .text("archive", "manifestEntries", "Class-Path")
                                .isEmpty()
                        && DIFFERS_IN_A_JAR.stream()
                                .map(folder(ofTests)::resolve)
                                .noneMatch(Files::exists));
    }

    private static boolean isNone(@Nullable String classifier) {
        return classifier == null || classifier.isEmpty();
    }
}
