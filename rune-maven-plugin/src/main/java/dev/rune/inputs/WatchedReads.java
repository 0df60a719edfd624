package dev.rune.inputs;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.cache.CachedWork;
import dev.rune.cache.key.Roots;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.session.Round;
import dev.rune.spec.Request;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a watch which of the user's files an execution's tests depend on. */
final class WatchedReads {
    private final Round round;
    private final Roots roots;
    private final List<Path> built;

    WatchedReads(Round round, SurefireSettings settings, SurefireInputs inputs) throws IOException {
        this.round = round;
        roots = inputs.surroundings().roots;
        built = Stream.concat(
                        Stream.of(Modules.buildFolder(settings.project).toString()), inputs.classPath.listed().stream())
                .map(place -> roots.path(roots.name(place)))
                .collect(toList());
    }

    boolean isBuilt(Path file) {
        return built.stream().anyMatch(file::startsWith);
    }

    /** Takes the record of one JVM. */
    void tellOf(List<Access> accesses) {
        if (round.spec.request.pass != Request.Pass.CONFIRMING) {
            return;
        }
        Set<Path> read = new HashSet<>();
        Set<Path> written = new HashSet<>();
        for (Access access : accesses) {
            if (access.kind.changesFile() || Recording.dependsOnContent(access)) {
                Path file = roots.path(roots.name(access.file()));
                if (access.kind.changesFile()) {
                    written.add(file);
                } else if (counts(file, access.kind.compareTo(Access.Kind.CONTENT) >= 0)) {
                    read.add(file);
                }
            }
        }
        read.removeAll(written);
        round.watcher.testsRead(read);
    }

    /** Tests that come from the cache read nothing now, so what their stored run read counts. */
    void tellOfHit(CachedWork hit) {
        if (round.spec.request.pass == Request.Pass.CONFIRMING) {
            round.watcher.testsRead(hit.filesReadByHit().stream()
                    .filter(file -> counts(file, true))
                    .collect(toSet()));
        }
    }

    /** Outside the checkout only a file's content counts, since libraries probe many places that no user edits. */
    private boolean counts(Path file, boolean isOpened) {
        return !isBuilt(file) && (roots.isInCheckout(file) || (isOpened && Files.isRegularFile(file) && isUsers(file)));
    }

    private boolean isUsers(Path file) {
        return !roots.isInJdk(file)
                && !roots.isRelease(file)
                && Stream.of("/proc", "/sys", "/dev", "/run", "/etc", "/usr").noneMatch(file::startsWith);
    }
}
