package dev.rune.maven.affected;

import static java.util.stream.Collectors.toList;

import dev.rune.option.Globs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.project.MavenProject;

/** Finds the modules that own a file. Paths are strings, as git's may have characters that this JVM's locale lacks. */
final class Owners {
    private final Path root;
    private final Map<String, List<MavenProject>> byFolder = new HashMap<>();
    private final Map<String, MavenProject> byPom = new HashMap<>();
    private final Set<String> buildFolders = new HashSet<>();

    /** Maps a path to the modules that name it from outside. */
    private final Map<String, Set<MavenProject>> borrowers = new HashMap<>();

    Owners(Path root, List<MavenProject> projects) throws IOException {
        this.root = root;
        for (MavenProject project : projects) {
            Path folder = folderOf(project);
            byFolder.computeIfAbsent(nameOf(folder), first -> new ArrayList<>()).add(project);
            byPom.put(pomOf(project), project);
            buildFolders.add(nameOf(locate(project, folder, project.getBuild().getDirectory())));
            for (String text : Configurations.pathsNamedBy(project)) {
                Path path = locate(project, folder, text);
                // A folder above the module is ignored: it is named for, say, a licence, not for the modules in it.
                if (!path.startsWith(folder) && !folder.startsWith(path)) {
                    borrowers
                            .computeIfAbsent(sourceOf(path), first -> new HashSet<>())
                            .add(project);
                }
            }
        }
    }

    /** Returns the path from the repository's folder, with slashes. */
    String nameOf(Path path) {
        return Globs.slashed(root.relativize(path));
    }

    /** Returns the names of paths that start at a module's folder. */
    List<String> namesOf(MavenProject project, List<String> paths) throws IOException {
        Path folder = folderOf(project);
        return paths.stream()
                .map(path -> sourceOf(locate(project, folder, path)))
                .collect(toList());
    }

    /** A path under {@code target} stands for its whole module. */
    private String sourceOf(Path path) {
        return nameOf(path).replaceFirst("/target(/.*)?$", "");
    }

    String pomOf(MavenProject project) throws IOException {
        return nameOf(folderOf(project).resolve(project.getFile().getName()));
    }

    boolean isPom(String file) {
        return byPom.containsKey(file);
    }

    boolean isBuildOutput(String file) {
        return outwards(file).stream().anyMatch(buildFolders::contains);
    }

    /** Returns a file's owners, if any. An aggregator owns only its POM, as any of its modules may use its other files. */
    Set<MavenProject> of(String file) {
        List<String> places = outwards(file);
        Set<MavenProject> owners = new HashSet<>();
        if (isPom(file)) {
            owners.add(byPom.get(file));
        } else {
            places.stream().filter(byFolder::containsKey).findFirst().map(byFolder::get).orElse(List.of()).stream()
                    .filter(project -> project.getModules().isEmpty())
                    .forEach(owners::add);
        }
        if (!owners.isEmpty()) {
            places.forEach(place -> owners.addAll(borrowers.getOrDefault(place, Set.of())));
            // git names a submodule by its folder alone.
            byFolder.forEach(
                    (folder, inside) -> owners.addAll(folder.startsWith(places.get(0) + "/") ? inside : List.of()));
        }
        return owners;
    }

    static Path folderOf(MavenProject project) throws IOException {
        return project.getBasedir().toPath().toRealPath();
    }

    /** Returns the name and those of the folders above it, ending with the root's empty name. */
    static List<String> outwards(String file) {
        List<String> places = new ArrayList<>();
        for (int end = file.endsWith("/") ? file.length() - 1 : file.length();
                end > 0;
                end = file.lastIndexOf('/', end - 1)) {
            places.add(file.substring(0, end));
        }
        places.add("");
        return places;
    }

    /** Resolves a text against the module's real folder. A text that is not a path gives that folder. */
    static Path locate(MavenProject project, Path folder, String text) {
        try {
            Path basedir = project.getBasedir().toPath().toAbsolutePath();
            return folder.resolve(basedir.relativize(basedir.resolve(text).normalize()))
                    .normalize();
        } catch (IllegalArgumentException noPath) {
            return folder;
        }
    }
}
