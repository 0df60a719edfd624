package dev.rune.reactor.overlap;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.Modules;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** The folders of all modules. */
final class ReactorFolders {
    /** The modules' build folders, in the reactor's order. */
    final List<Path> buildFolders;

    /** Each module's own folder and those that its build writes. No other module's sources are in them. */
    final Set<Path> owned = new HashSet<>();

    final Path root;

    ReactorFolders(List<MavenProject> projects, Path root) {
        this.root = root.toAbsolutePath().normalize();
        buildFolders = projects.stream().map(Modules::buildFolder).collect(toList());
        for (MavenProject project : projects) {
            owned.add(Modules.basedir(project));
            owned.addAll(outputsOf(project));
        }
    }

    static List<Path> outputsOf(MavenProject project) {
        Path buildFolder = Modules.buildFolder(project);
        Stream<Path> elsewhere = Stream.of(
                        project.getBuild().getOutputDirectory(),
                        project.getBuild().getTestOutputDirectory())
                .map(folder -> Modules.basedir(project).resolve(folder).normalize())
                .filter(folder -> !folder.startsWith(buildFolder));
        return Stream.concat(Stream.of(buildFolder), elsewhere).collect(toList());
    }
}
