package dev.rune.cache;

import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Sorts the accesses of one run's JVMs into its inputs and its outputs. */
final class Footprint {
    private final Surroundings now;
    private final Declarations declared;
    private final Path buildFolder;
    private final long started;

    /** When the run first wrote, made or removed each path. */
    private final Map<Path, Long> ownedSince = new HashMap<>();

    private final Map<Path, Long> appendedFrom = new HashMap<>();
    private final Set<Path> ensured = new HashSet<>();
    private final Set<Path> rewritten = new HashSet<>();
    private final Map<String, Input> inputs = new TreeMap<>();

    /** Throws {@link Uncacheable} if the accesses don't tell all that the run depended on. */
    Footprint(List<Access> accesses, Surroundings now, Declarations declared, Path buildFolder) throws IOException {
        this.now = now;
        this.declared = declared;
        this.buildFolder = buildFolder;
        // Surefire may download its provider just before its first JVM starts.
        started = accesses.stream().mapToLong(Access::time).min().orElse(0);
        for (Access access : accesses) {
            checkAndOwn(access);
        }
        for (Access access : accesses) {
            if (!declared.ignores(access.kind(), access.subject())) {
                addInput(access);
            }
        }
    }

    List<Input> inputs() {
        return new ArrayList<>(inputs.values());
    }

    boolean isOwn(Path path) {
        return ownedSince(path) != Long.MAX_VALUE;
    }

    /** What the run has left in the build folder. */
    List<Output> outputs(Predicate<Path> isRunnersOwn) throws IOException {
        Map<Path, Output> outputs = new TreeMap<>();
        for (Path owned : ownedSince.keySet()) {
            if (!owned.startsWith(buildFolder)) {
                checkLeftOutside(owned);
            } else if (Files.exists(owned, LinkOption.NOFOLLOW_LINKS)) {
                for (Path file : Output.allUnder(owned)) {
                    Long from = rewritten.contains(file) ? null : appendedFrom.get(file);
                    if (!isRunnersOwn.test(file) && !declared.ignores(Access.Kind.WRITE, file.toString())) {
                        outputs.put(file, from == null ? Output.whole(file) : Output.tail(file, from));
                    }
                }
            }
        }
        return new ArrayList<>(outputs.values());
    }

    private void checkLeftOutside(Path file) throws Uncacheable {
        if (file.toString().endsWith(".exec") && appendedFrom.containsKey(file)) {
            throw new Uncacheable("its coverage goes to " + label(file) + ", outside its build folder");
        }
    }

    private void checkAndOwn(Access access) throws IOException {
        switch (access.kind()) {
            case BROKEN:
                throw new Uncacheable("the recording failed, as " + access.subject());
            case OUTSIDE:
                if (!declared.ignores(access.kind(), access.subject())) {
                    throw new Uncacheable("it uses " + access.subject() + ", at " + access.detail());
                }
                break;
            case ENSURE:
                // So a run that found what an earlier one left is a hit after clean too.
                for (Path folder = path(access);
                        folder != null && folder.startsWith(buildFolder);
                        folder = folder.getParent()) {
                    ensured.add(folder);
                }
                break;
            case APPEND:
                appendedFrom.merge(path(access), Long.parseLong(access.detail()), Math::min);
                ownedSince.merge(path(access), access.time(), Math::min);
                break;
            case WRITE:
            case DELETE:
                // What the JVM read there afterwards, it took for its own.
                if (Files.exists(path(access)) && Contents.changedAt(path(access)) < started) {
                    throw new Uncacheable("it tried to change " + label(path(access)) + ", and could not");
                }
                rewritten.add(path(access));
                ownedSince.merge(path(access), access.time(), Math::min);
                break;
            default:
        }
    }

    private void addInput(Access access) throws IOException {
        switch (access.kind()) {
            case VARIABLE:
            case PROPERTY:
            case VARIABLES:
            case PROPERTIES:
                add(now.input(access.kind(), access.subject(), access.detail()));
                break;
            case DELETE:
                // A hit removes nothing, so what the run removed must be gone.
                if (!Files.exists(path(access)) && now.roots.isInCheckout(path(access))) {
                    addFile(Access.Kind.EXISTENCE, access.subject());
                }
                break;
            case EXISTENCE:
            case SIZE:
            case CONTENT:
            case ARCHIVE:
            case ENTRY:
                addRead(access, path(access));
                break;
            default:
        }
    }

    private void addRead(Access access, Path file) throws IOException {
        boolean onlyProbed = access.kind() == Access.Kind.EXISTENCE;
        if (now.roots.isJdkImage(access.subject())
                || (onlyProbed && (now.roots.leadsToCheckout(file) || ensured.contains(file)))) {
            return;
        }
        if (isOwn(file)) {
            addReadOfOwn(access, file);
            return;
        }
        String stamp = Access.stamp(file.toFile());
        boolean wasThere = !access.detail().equals(Access.ABSENT);
        boolean changed = onlyProbed
                ? wasThere != Files.exists(file)
                : !stamp.equals(access.detail()) || (Files.isRegularFile(file) && Contents.changedAt(file) > started);
        if (changed) {
            throw new Uncacheable(label(file) + " changed while the tests ran");
        }
        if (access.kind() == Access.Kind.CONTENT && Files.isDirectory(file)) {
            addListing(access, file);
        } else {
            addFile(access.kind(), access.subject());
        }
    }

    /** Another JVM of the run may have made the file, or this one may have looked before it did. */
    private void addReadOfOwn(Access access, Path file) throws IOException {
        boolean madeFirst = ownedSince(file) < access.time() && appendedFrom.getOrDefault(file, 0L) == 0;
        boolean foundContent =
                access.kind() != Access.Kind.EXISTENCE && !access.detail().equals(Access.ABSENT);
        if (madeFirst) {
            return;
        }
        if (foundContent) {
            throw new Uncacheable("it reads " + label(file) + ", and changes it");
        }
        // A file that a test makes where there is none, and trusts otherwise, as a snapshot is.
        if (now.roots.isInCheckout(file) && !file.startsWith(buildFolder) && !appendedFrom.containsKey(file)) {
            for (Path left : Files.exists(file) ? Output.allUnder(file) : Collections.singletonList(file)) {
                addFile(Access.Kind.CONTENT, left.toString());
            }
        }
    }

    /** The listing as it was without what the run has made. */
    private void addListing(Access access, Path folder) throws IOException {
        boolean runWroteHere = ownedSince.keySet().stream().anyMatch(path -> folder.equals(path.getParent()));
        if (!runWroteHere && Contents.changedAt(folder) > started) {
            throw new Uncacheable(label(folder) + " changed while the tests ran");
        }
        String listing = now.contents.ofListing(folder, child -> !isOwn(child));
        for (String name : now.roots.names(access.subject())) {
            add(new Input(Access.Kind.CONTENT, name, listing, ""));
        }
    }

    private void addFile(Access.Kind kind, String path) throws IOException {
        for (String name : now.roots.names(path)) {
            add(now.input(kind, name, ""));
        }
    }

    private void add(Input input) {
        inputs.put(input.subject + " " + input.kind, input);
    }

    private long ownedSince(Path path) {
        long since = Long.MAX_VALUE;
        for (Path outer = path; outer != null; outer = outer.getParent()) {
            since = Math.min(since, ownedSince.getOrDefault(outer, since));
        }
        return since;
    }

    /** One file has one path, whichever way the checkout was reached. */
    private Path path(Access access) throws Uncacheable {
        String subject = access.subject();
        if (subject.indexOf('\uFFFD') >= 0) {
            throw new Uncacheable("the name of " + subject + " is not in the system's encoding");
        }
        String file = access.kind() == Access.Kind.ENTRY
                ? subject.substring(0, subject.lastIndexOf(Access.IN_ARCHIVE))
                : subject;
        return now.roots.path(now.roots.name(file));
    }

    private String label(Path path) {
        return Roots.label(now.roots.name(path));
    }
}
