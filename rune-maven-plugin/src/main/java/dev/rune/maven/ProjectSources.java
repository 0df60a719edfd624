package dev.rune.maven;

import static java.util.stream.Collectors.toList;

import dev.rune.report.failure.Place;
import dev.rune.report.failure.ValueFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Finds the files of stack frames in the reactor's source roots. */
public final class ProjectSources {
    /** A larger file is named, and its lines are not shown. */
    private static final long MAX_BYTES = 1 << 22;

    private static final Pattern OF_THE_JDK = Pattern.compile("(java|jdk|sun)/.*");

    private final MavenProject module;
    private final List<MavenProject> reactor;
    private final Path root;
    private final Map<String, Optional<Path>> files = new HashMap<>();
    private final Map<List<Object>, Place> places = new HashMap<>();

    /** The module may be a copy. It is not kept, as it is large and its tests' results last as long as the build. */
    public ProjectSources(MavenSession session, MavenProject copy, Path root) {
        reactor = session.getAllProjects();
        module = reactor.get(reactor.indexOf(copy));
        this.root = root;
    }

    /** Does what {@link dev.rune.report.failure.Sources#find} describes. */
    public synchronized Optional<Place> find(String path, int line) {
        return files.computeIfAbsent(path, this::search)
                .map(file -> places.computeIfAbsent(List.of(file, line), first -> placeIn(file, line)));
    }

    public Place placeIn(Path file, int line) {
        List<String> lines;
        try {
            String encoding = module.getProperties().getProperty("project.build.sourceEncoding", "UTF-8");
            lines = Files.size(file) > MAX_BYTES
                    ? List.of()
                    : new String(Files.readAllBytes(file), encoding).lines().collect(toList());
        } catch (IOException unreadable) {
            lines = List.of();
        }
        return Place.in(ValueFiles.relative(root, file), line, lines);
    }

    /** Only the module and those before it can be on its class path. The nearest wins where two have one name. */
    private Optional<Path> search(String path) {
        for (int index = OF_THE_JDK.matcher(path).matches() ? -1 : reactor.indexOf(module); index >= 0; index--) {
            Optional<Path> found = rootsOf(reactor.get(index))
                    .flatMap(folder -> spellings(path).map(name -> new File(folder, name)))
                    .filter(File::isFile)
                    .findFirst()
                    .map(File::toPath);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** The lists are copied, because a goal on another thread may be adding a root. */
    private static Stream<String> rootsOf(MavenProject project) {
        return Stream.of(project.getCompileSourceRoots(), project.getTestCompileSourceRoots())
                .flatMap(roots -> new ArrayList<>(roots).stream())
                .filter(Objects::nonNull)
                .flatMap(folder -> Modules.withOtherLanguages(folder).stream());
    }

    /** Kotlin's convention leaves out the folders that all of a project's packages share. */
    private static Stream<String> spellings(String path) {
        return path.endsWith(".kt") && !path.startsWith("kotlin")
                ? IntStream.range(0, path.length())
                        .filter(start -> start == 0 || path.charAt(start - 1) == '/')
                        .mapToObj(path::substring)
                : Stream.of(path);
    }
}
