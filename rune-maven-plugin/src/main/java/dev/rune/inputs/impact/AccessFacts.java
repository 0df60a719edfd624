package dev.rune.inputs.impact;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.Ownership;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Uncacheable;
import dev.rune.trace.Access;
import dev.rune.trace.use.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** Makes facts of the files and settings that one run's JVMs used. Their states are taken after the run. */
final class AccessFacts {
    private static final Set<Access.Kind> SETTINGS =
            EnumSet.of(Access.Kind.VARIABLE, Access.Kind.VARIABLES, Access.Kind.PROPERTY, Access.Kind.PROPERTIES);
    private static final Set<Access.Kind> PROBES = EnumSet.of(Access.Kind.EXISTENCE, Access.Kind.GLANCE);

    /** Another process or a server may run the project's code, which is not recorded there. A look-up of a name can't. */
    private static final Pattern UNFOLLOWED = Pattern.compile("(process|native):.*|network:(/.*|.*:\\d+)");

    private final Surroundings now;
    private final long started;
    private final Ownership own = new Ownership();
    private final Map<Use, Optional<Fact>> facts = new HashMap<>();

    /** @param started when the tests were chosen, in milliseconds since the epoch */
    AccessFacts(List<Access> accesses, Surroundings now, BiPredicate<Access.Kind, String> ignored, long started)
            throws IOException {
        this.now = now;
        this.started = started;
        for (Access access : accesses) {
            if (access.kind == Access.Kind.BROKEN) {
                throw new Uncacheable("the recording failed, as " + access.subject);
            }
            if (access.kind.changesFile() && access.kind != Access.Kind.TOUCH) {
                own.add(access, path(access));
            }
        }
        for (Access access : accesses) {
            if (!ignored.test(access.kind, access.subject)) {
                Optional<Fact> fact = factOf(access);
                // One JVM may have read a file before it changed, and another after.
                facts.merge(useOf(access), fact, (one, other) -> isUnknown(one) ? one : other);
            }
        }
    }

    Optional<Fact> of(Use access) {
        return facts.getOrDefault(access, Optional.empty());
    }

    /** Returns the facts of the settings among a JVM's accesses, which count for all its tests. */
    List<Fact> ofSettings(List<Access> accesses) {
        return accesses.stream()
                .filter(access -> SETTINGS.contains(access.kind))
                .flatMap(access -> of(useOf(access)).stream())
                .collect(toList());
    }

    private Optional<Fact> factOf(Access access) throws IOException {
        if (SETTINGS.contains(access.kind)) {
            return Optional.of(new Fact(useOf(access), now.state(access.kind, access.subject, "")));
        }
        if (access.kind == Access.Kind.OUTSIDE
                && UNFOLLOWED.matcher(access.subject).matches()) {
            return Optional.of(new Fact(useOf(access), Fact.UNKNOWN));
        }
        if (!access.kind.looksAtFile() || isInKey(path(access))) {
            return Optional.empty();
        }
        Path file = path(access);
        boolean isProbe = PROBES.contains(access.kind);
        boolean isOwn = own.decidedSince(file) != Ownership.NEVER;
        if (isProbe && isOwn) {
            return Optional.empty();
        }
        Access.Kind kind = isProbe ? Access.Kind.EXISTENCE : access.kind;
        Use use = new Use(Use.Kind.ACCESS, now.roots.name(access.subject), kind.name());
        boolean isSure = own.changedSince(file) != Ownership.NEVER || !changedMeanwhile(access, file);
        return Optional.of(new Fact(use, isSure ? now.state(kind, use.subject, "") : Fact.UNKNOWN));
    }

    /** A file that was saved while the tests ran has a state that they may not have seen. */
    private boolean changedMeanwhile(Access access, Path file) throws IOException {
        boolean exists = Files.exists(file);
        if (access.kind == Access.Kind.LINK) {
            return false;
        }
        if (access.detail.equals(Access.ABSENT) == exists) {
            return true;
        }
        boolean isOwnListing = Files.isDirectory(file) && !own.decidedIn(file).isEmpty();
        return exists && !PROBES.contains(access.kind) && !isOwnListing && Contents.changedAt(file) > started;
    }

    private boolean isInKey(Path file) {
        return now.roots.isRelease(file) || now.roots.isInJdk(file);
    }

    private Path path(Access access) {
        return now.roots.path(now.roots.name(access.file()));
    }

    private static boolean isUnknown(Optional<Fact> fact) {
        return fact.filter(known -> known.state.equals(Fact.UNKNOWN)).isPresent();
    }

    private static Use useOf(Access access) {
        return new Use(Use.Kind.ACCESS, access.subject, access.kind.name());
    }
}
