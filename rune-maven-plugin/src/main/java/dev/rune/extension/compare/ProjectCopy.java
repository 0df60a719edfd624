package dev.rune.extension.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.maven.ExtensionsFile;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.maven.affected.Git;
import dev.rune.report.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** A copy of the project without its build folders. Every build gets it anew, at one path, since artifacts may hold that. */
final class ProjectCopy {
    private static final int MAX_FILES = 500_000;
    private static final long MAX_BYTES = 10L << 30;

    private final Set<Path> roots = new TreeSet<>();
    private final Set<Path> buildFolders = new TreeSet<>();

    /** The folder above all that is copied. */
    private final Path base;

    private final Path snapshot;
    private final Path work;

    /** Takes the project's files as they are now, so that an edit during the builds is not taken for a difference. */
    ProjectCopy(MavenSession session, Path temp) throws IOException {
        snapshot = temp.resolve("snapshot");
        work = temp.resolve("project");
        Path top = ExtensionsFile.of(session).resolve("../..").normalize().toRealPath();
        roots.add(top);
        // Builds read git's state, and files that lie beside the project in its repository.
        new Git(top, MavenRuntime.environment(session)).repository().ifPresent(roots::add);
        for (MavenProject module : session.getAllProjects()) {
            for (MavenProject pom = module; pom != null && pom.getFile() != null; pom = pom.getParent()) {
                roots.add(pom.getBasedir().toPath().toRealPath());
                buildFolders.add(real(Modules.buildFolder(pom)));
            }
        }
        roots.removeIf(root -> roots.stream().anyMatch(other -> !other.equals(root) && root.startsWith(other)));
        for (Path folder : buildFolders) {
            if (!isCopied(folder)) {
                throw new IOException("rune:compare builds a copy, which would still write to the build folder "
                        + folder + ", as that is outside the project.");
            }
        }
        base = Stream.iterate(top, Objects::nonNull, Path::getParent)
                .filter(folder -> roots.stream().allMatch(root -> !root.equals(folder) && root.startsWith(folder)))
                .findFirst()
                .orElse(top);
        for (Path path : list(temp.toRealPath())) {
            keep(path, snapshot.resolve(base.relativize(path)));
        }
    }

    /** Returns where a path of the project's is in the copy. Any other path stays as it is. */
    Path of(Path original) throws IOException {
        Path path = real(original);
        return isCopied(path) ? work.resolve(base.relativize(path)) : original;
    }

    List<Path> buildFolders() {
        return buildFolders.stream()
                .map(folder -> work.resolve(base.relativize(folder)))
                .collect(toList());
    }

    /** Makes a file of the copy and its folder real, if a link leads out of the copy, so that writing changes no original. */
    void detach(Path file) throws IOException {
        for (Path path : List.of(requireNonNull(file.getParent()), file)) {
            if (Files.isSymbolicLink(path) && Files.exists(path)) {
                Path target = path.toRealPath();
                Files.delete(path);
                try (Stream<Path> all = Files.walk(target)) {
                    for (Path each : all.collect(toList())) {
                        copy(each, path.resolve(target.relativize(each)));
                    }
                }
            }
        }
    }

    /** Returns the files that the last build has made. */
    List<Path> newFiles() throws IOException {
        try (Stream<Path> files = Files.find(work, Integer.MAX_VALUE, (file, facts) -> facts.isRegularFile())) {
            return files.filter(file -> !Files.exists(snapshot.resolve(work.relativize(file))))
                    .sorted()
                    .collect(toList());
        }
    }

    void reset() throws IOException {
        remove();
        try (Stream<Path> paths = Files.walk(snapshot)) {
            for (Path path : paths.collect(toList())) {
                copy(path, work.resolve(snapshot.relativize(path)));
            }
        }
    }

    /** Removes the last build's files, also from folders that a test has made read-only. */
    void remove() throws IOException {
        if (Files.exists(work)) {
            try (Stream<Path> folders = Files.find(work, Integer.MAX_VALUE, (path, facts) -> facts.isDirectory())) {
                folders.forEach(folder -> folder.toFile().setWritable(true));
            }
        }
        Folders.remove(work);
    }

    private boolean isCopied(Path path) {
        return roots.stream().anyMatch(path::startsWith);
    }

    /** Resolves the links above a path, which need not exist. */
    private static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath().normalize();
        Path parent = absolute.getParent();
        if (parent == null) {
            return absolute;
        }
        return (Files.exists(parent) ? parent.toRealPath() : real(parent)).resolve(parent.relativize(absolute));
    }

    private List<Path> list(Path temp) throws IOException {
        List<Path> paths = new ArrayList<>();
        Deque<Path> waiting = new ArrayDeque<>(roots);
        long bytes = 0;
        while (!waiting.isEmpty()) {
            Path path = waiting.remove();
            BasicFileAttributes facts =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (facts.isOther() || buildFolders.contains(path) || path.equals(temp)) {
                continue;
            }
            paths.add(path);
            bytes += facts.size();
            if (paths.size() > MAX_FILES || bytes > MAX_BYTES) {
                throw new IOException(
                        "rune:compare copies the project, and " + roots + " has over 500,000 files or 10 GB.");
            }
            if (facts.isDirectory()) {
                try (Stream<Path> inside = Files.list(path)) {
                    inside.forEach(waiting::add);
                }
            }
        }
        return paths;
    }

    /** A link into the project must lead into the copy, and one out of it must still reach its target. */
    private void keep(Path path, Path kept) throws IOException {
        if (!Files.isSymbolicLink(path)) {
            copy(path, kept);
            return;
        }
        Path given = Files.readSymbolicLink(path);
        Path target = path.resolveSibling(given);
        Files.createSymbolicLink(kept, !given.isAbsolute() && isCopied(real(target)) ? given : of(target));
    }

    private static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(to);
        } else {
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        }
    }
}
