package dev.rune.extension.watch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rune.extension.watch.files.Layout;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Tells the layout where a build's inputs and outputs are. Goals add to the model, so it is asked after each. */
final class ProjectFolders {
    private final Layout layout;
    private final Path root;

    /** For each folder of resources, the folders that they are copied to. */
    private final Map<Path, Set<Path>> copies = new ConcurrentHashMap<>();

    ProjectFolders(Layout layout, Path root) {
        this.layout = layout;
        this.root = root;
        for (String descriptor : List.of("1", "2")) {
            try {
                layout.leaveOut(Files.readSymbolicLink(Path.of("/proc/self/fd", descriptor)));
            } catch (IOException otherSystem) {
                // A log in the project is then known by its name, or by changing in every round.
            }
        }
    }

    void learn(MavenSession session, MavenOptions maven) {
        session.getAllProjects().forEach(project -> layout.addModule(Modules.basedir(project)));
        session.getAllProjects().forEach(project -> layout.leaveOut(Modules.buildFolder(project)));
        Stream.of(Options.HOME, Options.JSON, Options.JUNIT, Options.HTML)
                .forEach(option -> maven.path(option).map(Path::normalize).ifPresent(layout::leaveOut));
        maven.path(Options.QUARANTINE).map(Path::normalize).ifPresent(layout::addFile);
        Optional.ofNullable(session.getRequest().getLocalRepositoryPath())
                .map(repository -> repository.toPath().toAbsolutePath().normalize())
                .filter(repository -> repository.startsWith(root))
                .ifPresent(layout::leaveOut);
        for (MavenProject project : session.getAllProjects()) {
            outputsOf(project).forEach(layout::leaveOut);
            Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                    .map(MavenProject::getFile)
                    .filter(Objects::nonNull)
                    .forEach(
                            pom -> layout.addModel(pom.toPath().toAbsolutePath().normalize()));
            learn(project);
        }
    }

    void learn(MavenProject project) {
        Path basedir = Modules.basedir(project);
        Stream.of(project.getCompileSourceRoots(), project.getTestCompileSourceRoots())
                .flatMap(List::stream)
                .flatMap(folder -> Modules.withOtherLanguages(folder).stream())
                .forEach(folder -> layout.addSources(basedir.resolve(folder).normalize()));
        addResources(basedir, project.getResources(), Modules.classesFolder(project, false));
        addResources(basedir, project.getTestResources(), Modules.classesFolder(project, true));
        project.getBuild()
                .getFilters()
                .forEach(file -> layout.addFile(basedir.resolve(file).normalize()));
    }

    /** Adds the files that a goal's parameters name, and the folders if they belong to the project and are not around it. */
    void learn(MavenSession session, MojoExecution goal) {
        if (SurefireSettings.runsTests(goal)) {
            layout.leaveOut(new SurefireSettings(session, goal).reportsFolder(1).normalize());
        }
        Path basedir = Modules.basedir(session.getCurrentProject());
        new GoalConfiguration(session, goal).forEachWrittenValue((element, value) -> {
            File named = new File(value).isAbsolute() ? new File(value) : new File(basedir.toFile(), value);
            Path path = named.exists() ? named.toPath().normalize() : root;
            if (named.isFile()) {
                layout.addFile(path);
            } else if (!root.startsWith(path) && (path.startsWith(Modules.root(session)) || value.contains("../"))) {
                layout.addTree(path);
            }
        });
    }

    private void addResources(Path basedir, List<Resource> resources, Path output) {
        for (Resource resource : resources) {
            Path folder = basedir.resolve(requireNonNullElse(resource.getDirectory(), ""))
                    .normalize();
            Path target = output.resolve(requireNonNullElse(resource.getTargetPath(), ""))
                    .normalize();
            layout.addResources(folder);
            if (target.startsWith(output) && !folder.startsWith(output)) {
                copies.computeIfAbsent(folder, first -> ConcurrentHashMap.newKeySet())
                        .add(target);
            }
        }
    }

    /** Maven would keep the copy of a resource that is gone, or that an older file has replaced. A clean build has neither. */
    void removeCopiesOf(Path resource) throws IOException {
        for (Map.Entry<Path, Set<Path>> folder : copies.entrySet()) {
            for (Path target : resource.startsWith(folder.getKey()) ? folder.getValue() : Set.<Path>of()) {
                Path copy = target.resolve(folder.getKey().relativize(resource));
                // Only what is in a build folder is Maven's to remake.
                while (layout.isLeftOut(copy)
                        && !copy.equals(target)
                        && copy.toFile().delete()) {
                    copy = requireNonNull(copy.getParent());
                }
            }
        }
    }

    static List<Path> outputsOf(MavenProject project) {
        return List.of(Modules.classesFolder(project, false), Modules.classesFolder(project, true));
    }
}
