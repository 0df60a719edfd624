package dev.rune.reactor.overlap;

import dev.rune.maven.Modules;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * The steps that one module has run ahead of tests that stock Maven would have run first. It watches what they may have
 * read, and can take back what they did.
 */
final class HeadStart {
    private final MavenProject project;
    private final ModulePaths paths;
    private final Properties properties = new Properties();
    private final File pom;
    private final @Nullable File artifact;
    private final List<Artifact> attached;
    private final List<Handover> openUpstream;
    private final List<FolderSnapshot> inputs = new ArrayList<>();
    private final Set<Path> watched = new HashSet<>();
    private final Set<Path> changed = new HashSet<>();
    private final Set<Path> written = new HashSet<>();

    /** The module's output, as the running steps found it or as the last ones left it. */
    private @Nullable FolderSnapshot outputs;

    private boolean paused;
    private boolean testsBegun;

    private HeadStart(MavenProject project, ModulePaths paths, List<Handover> openUpstream) {
        this.project = project;
        this.paths = paths;
        this.openUpstream = openUpstream;
        properties.putAll(project.getProperties());
        pom = project.getFile();
        artifact = project.getArtifact().getFile();
        attached = List.copyOf(project.getAttachedArtifacts());
    }

    static HeadStart overOtherModules(MavenProject project, ModulePaths paths, List<Handover> openUpstream)
            throws IOException {
        HeadStart start = new HeadStart(project, paths, openUpstream);
        start.inputs.add(paths.snapshotOfModule());
        start.outputs = start.snapshotOfOutputs();
        return start;
    }

    /** Begins a head start over the module's own tests. They write to the build folder too, so only artifacts are undone. */
    static HeadStart overOwnTests(MavenProject project, ModulePaths paths) {
        return new HeadStart(project, paths, List.of());
    }

    /** Starts to watch the paths that a step reads, unless they are watched already. Call before each step. */
    synchronized void beforeStep(Collection<Path> read) {
        if (paused) {
            noteForeignWrites();
            outputs = outputs == null ? null : snapshotOfOutputs();
            paused = false;
        }
        List<Path> fresh = new ArrayList<>(read);
        fresh.removeIf(path -> !watched.add(path));
        inputs.add(FolderSnapshot.withContent(fresh, paths.foldersOfModules()));
    }

    /** Call when no step follows at once. Until the next step, any write to the module's output counts as foreign. */
    synchronized void pause() {
        if (outputs != null && !paused) {
            written.addAll(outputs.changes());
            outputs = snapshotOfOutputs();
        }
        paused = true;
    }

    /** Stops watching the module's output when its own tests start, as their writes can't be told from foreign ones. */
    synchronized void ownTestsBegin() {
        if (!testsBegun) {
            pause();
            findChange();
            outputs = null;
            testsBegun = true;
        }
    }

    /** A module whose classes changed after this one was built on them. */
    Optional<MavenProject> spoiledUpstream() {
        return openUpstream.stream()
                .filter(Handover::isSpoiled)
                .map(handover -> handover.project)
                .findFirst();
    }

    /** A file that has changed since a step may have read it. */
    synchronized Optional<Path> findChange() {
        if (paused) {
            noteForeignWrites();
        }
        for (FolderSnapshot snapshot : inputs) {
            snapshot.changes().stream()
                    // The module's folder itself changes when its build folder is made.
                    .filter(path -> !path.equals(paths.basedir))
                    .filter(path -> !testsBegun || paths.isBeyondOwnTests(path))
                    .forEach(changed::add);
        }
        return changed.stream().max(Comparator.comparingInt(Path::getNameCount));
    }

    /** Deletes all that the steps wrote, since goals pass over output that is newer than its input, and resets the project. */
    synchronized void undo() throws IOException {
        pause();
        Stream.concat(Stream.of(project.getArtifact()), project.getAttachedArtifacts().stream())
                .filter(made -> !attached.contains(made))
                .map(Artifact::getFile)
                .filter(file -> file != null && !file.equals(artifact))
                .map(file -> file.toPath().toAbsolutePath().normalize())
                .filter(file -> file.startsWith(Modules.buildFolder(project)))
                .forEach(written::add);
        for (Path file : written) {
            if (!changed.contains(file) && !Files.isDirectory(file)) {
                Files.deleteIfExists(file);
            }
        }
        project.getProperties().keySet().retainAll(properties.keySet());
        project.getProperties().putAll(properties);
        project.getArtifact().setFile(artifact);
        project.setPomFile(pom);
    }

    private void noteForeignWrites() {
        if (outputs != null) {
            changed.addAll(outputs.changes());
        }
    }

    private FolderSnapshot snapshotOfOutputs() {
        return FolderSnapshot.of(ReactorFolders.outputsOf(project), Set.of());
    }
}
