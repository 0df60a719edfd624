package dev.rune.cache;

import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Declarations;
import dev.rune.cache.key.Input;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Uncacheable;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Sorts the accesses of one run's JVMs into inputs and outputs. An input is what the run found at a path before it
 * changed anything there. A hit restores only files in the build folder, so whatever the run left elsewhere must be in
 * place already, and is an input too.
 */
final class Footprint {
    private static final List<String> LASTING_ATTRIBUTES = Arrays.asList("mode", "uid", "gid", "ino", "dev");

    private final Surroundings now;
    private final Declarations declared;
    private final Path buildFolder;
    private final long started;
    private final boolean readEntryDetails;
    private final Ownership own = new Ownership();
    private final Map<String, Input> inputs = new TreeMap<>();
    private final Map<Path, Output> outputs = new TreeMap<>();

    /** Throws {@link Uncacheable} if the run depended on something unrecorded, or did something that a hit can't repeat. */
    Footprint(
            List<Access> accesses,
            Surroundings now,
            Declarations declared,
            Path buildFolder,
            Predicate<Path> isRunnersReport)
            throws IOException {
        this.now = now;
        this.declared = declared;
        this.buildFolder = buildFolder;
        // The run starts at its first access, as Surefire may download its provider just before the first JVM.
        started = accesses.stream().mapToLong(each -> each.time).min().orElse(0) / 1000;
        readEntryDetails = accesses.stream().anyMatch(access -> access.kind == Access.Kind.ENTRY_DETAILS);
        for (Access access : accesses) {
            checkAndOwn(access);
        }
        for (Access access : accesses) {
            if (!declared.ignores(access.kind, access.subject)) {
                addInput(access);
            }
        }
        for (Path changed : own.changedPaths()) {
            addEffect(changed, isRunnersReport);
        }
        for (Path folder : own.ensuredFolders()) {
            addEnsured(folder);
        }
    }

    List<Input> inputs() {
        return new ArrayList<>(inputs.values());
    }

    /** What the run has left in the build folder. */
    List<Output> outputs() {
        return new ArrayList<>(outputs.values());
    }

    boolean isOwn(Path path) {
        return own.changedSince(path) != Ownership.NEVER;
    }

    private void checkAndOwn(Access access) throws IOException {
        switch (access.kind) {
            case BROKEN:
                throw new Uncacheable("the recording failed, as " + access.subject);
            case OUTSIDE:
                if (!declared.ignores(access.kind, access.subject)) {
                    throw new Uncacheable("it uses " + access.subject + ", at " + access.detail);
                }
                break;
            case WRITE:
            case DELETE:
                // After a failed write, the tracer took the file for the JVM's own and did not record reads of it.
                if (Files.exists(path(access)) && Contents.changedAt(path(access)) < started) {
                    throw new Uncacheable("it tried to change " + label(path(access)) + ", and could not");
                }
                own.add(access, path(access));
                break;
            case ENSURE:
            case APPEND:
            case TEMPORARY:
                own.add(access, path(access));
                break;
            default:
        }
    }

    private void addInput(Access access) throws IOException {
        switch (access.kind) {
            case VARIABLE:
            case PROPERTY:
            case VARIABLES:
            case PROPERTIES:
            case PROCESSORS:
                add(now.input(access.kind, access.subject, access.detail));
                break;
            case DATE:
                Input today = now.input(access.kind, access.subject, access.detail);
                if (!today.state.equals(Surroundings.dateAt(started, access.subject))) {
                    throw new Uncacheable("the date changed while the tests ran");
                }
                add(today);
                break;
            case TOUCH:
                if (own.replacedSince(path(access)) > access.time) {
                    throw new Uncacheable("it sets the time, owner or permissions of " + label(path(access)));
                }
                break;
            case EXISTENCE:
            case GLANCE:
                addProbe(access, path(access));
                break;
            case SIZE:
            case ATTRIBUTE:
            case LINK:
            case CONTENT:
            case ARCHIVE:
            case ENTRY:
                addRead(access, path(access));
                break;
            default:
        }
    }

    private void addProbe(Access access, Path file) throws IOException {
        long decided = own.decidedSince(file);
        if (now.roots.isJdkImage(file.toString()) || now.roots.leadsToCheckout(file) || decided < access.time) {
            return;
        }
        if (decided == Ownership.NEVER) {
            if (access.detail.equals(Access.ABSENT) == Files.exists(file)) {
                throw changedMeanwhile(file);
            }
            addFile(Access.Kind.EXISTENCE, file.toString());
        } else if (access.kind != Access.Kind.GLANCE) {
            addPresence(file, access.detail);
        }
    }

    private void addRead(Access access, Path file) throws IOException {
        if (now.roots.isJdkImage(file.toString()) || own.replacedSince(file) < access.time) {
            return;
        }
        if (access.detail.startsWith("/")) {
            addListing(access, file);
        } else if (isOwn(file) || (access.detail.equals(Access.ABSENT) && own.decidedSince(file) != Ownership.NEVER)) {
            addReadBeforeChange(access, file);
        } else {
            checkUnchanged(access, file);
            addFile(access.kind, access.subject);
            boolean isArchive = access.kind == Access.Kind.ARCHIVE || access.kind == Access.Kind.ENTRY;
            if (readEntryDetails && isArchive && !now.roots.isRelease(file)) {
                addFile(Access.Kind.CONTENT, file.toString());
            }
        }
    }

    private void checkUnchanged(Access access, Path file) throws IOException {
        boolean isLink = access.kind == Access.Kind.LINK;
        boolean changesWithFolder = access.kind == Access.Kind.ATTRIBUTE
                && !LASTING_ATTRIBUTES.contains(
                        String.valueOf(Paths.get(access.subject).getFileName()));
        boolean hasTime = Files.isRegularFile(file) || (changesWithFolder && Files.exists(file));
        if ((Files.isSymbolicLink(file) && Contents.changedAt(file, LinkOption.NOFOLLOW_LINKS) > started)
                || (!isLink && !Access.stamp(file.toString()).equals(access.detail))
                || (!isLink && hasTime && Contents.changedAt(file) > started)) {
            throw changedMeanwhile(file);
        }
    }

    /** Handles a read of a file that the run also changed. The old content is gone, so only absence can be an input. */
    private void addReadBeforeChange(Access access, Path file) throws IOException {
        boolean wasAbsent =
                access.detail.equals(Access.ABSENT) || (own.changedSince(file) < access.time && own.startedEmpty(file));
        if (access.kind == Access.Kind.LINK) {
            // A LINK access only resolves the path, which does not depend on whether the file exists.
            if (Files.isSymbolicLink(file) && !wasAbsent) {
                throw new Uncacheable("it reads " + label(file) + ", and changes it");
            }
        } else if (wasAbsent) {
            addPresence(file, Access.ABSENT);
        } else {
            throw new Uncacheable("it reads " + label(file) + ", and changes it");
        }
    }

    /** Adds a folder's listing as an input, without the names that the run itself had made or removed by then. */
    private void addListing(Access access, Path folder) throws IOException {
        if (own.decidedIn(folder).isEmpty()
                && own.decidedSince(folder) == Ownership.NEVER
                && (!Files.isDirectory(folder) || Contents.changedAt(folder) > started)) {
            throw changedMeanwhile(folder);
        }
        Set<String> decided = new TreeSet<>();
        if (own.decidedSince(folder) < access.time) {
            decided.add(Surroundings.FOLDER_ITSELF);
        }
        own.decidedIn(folder).stream()
                .filter(child -> own.decidedSince(child) < access.time)
                .forEach(child -> decided.add(String.valueOf(child.getFileName())));
        Set<String> found = new TreeSet<>(Arrays.asList(access.detail.split("/", -1)));
        found.remove("");
        found.removeAll(decided);
        for (String name : now.roots.names(folder.toString())) {
            add(new Input(Access.Kind.LISTING, name, Contents.ofNames(found), String.join("/", decided)));
        }
    }

    private void addEffect(Path changed, Predicate<Path> isRunnersReport) throws IOException {
        boolean isInside = changed.startsWith(buildFolder);
        if (isIgnored(changed) || (own.isTemporary(changed) && !now.roots.isInCheckout(changed))) {
            return;
        }
        if (!Files.exists(changed, LinkOption.NOFOLLOW_LINKS)) {
            // A hit deletes no files, so a file that the run removed must be absent already.
            if (!own.isTemporary(changed)) {
                addPresence(changed, Access.ABSENT);
            }
        } else if (!isInside && own.tailOf(changed).isPresent()) {
            checkAppendedOutside(changed);
        } else {
            for (Path file : Output.allUnder(changed)) {
                OptionalLong tail = own.tailOf(file);
                if (isIgnored(file) || (isRunnersReport.test(file) && !own.wrote(file))) {
                    continue;
                }
                if (isInside) {
                    outputs.put(
                            file, tail.isPresent() ? Output.tail(file, tail.getAsLong()) : Output.of(file, started));
                } else {
                    addAsLeft(file);
                }
            }
        }
    }

    /** Refuses appends outside the build folder, except to a log outside the checkout, which is no part of the build. */
    private void checkAppendedOutside(Path file) throws Uncacheable {
        if (file.toString().endsWith(".exec")) {
            throw new Uncacheable("its coverage goes to " + label(file) + ", outside its build folder");
        }
        if (now.roots.isInCheckout(file)) {
            throw new Uncacheable("it adds to " + label(file) + ", outside its build folder");
        }
    }

    private void addAsLeft(Path file) throws IOException {
        addPresence(file, Access.stamp(file.toString()));
        addFile(Access.Kind.CONTENT, file.toString());
        addFile(Access.Kind.EXISTENCE, file.toString());
        addFile(Access.Kind.LINK, file.toString());
    }

    private void addEnsured(Path folder) throws IOException {
        if (isIgnored(folder) || isOwn(folder) || buildFolder.startsWith(folder)) {
            return;
        }
        if (folder.startsWith(buildFolder) && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            outputs.put(folder, Output.whole(folder));
        } else {
            addPresence(folder, Access.stamp(folder.toString()));
        }
    }

    /** Adds what is at a path as an input. Throws if the run made or removed it, which a hit would not do. */
    private void addPresence(Path file, String stamp) throws Uncacheable {
        String state = Surroundings.presence(stamp);
        for (String name : now.roots.names(file.toString())) {
            Input earlier = inputs.get(name + " " + Access.Kind.PRESENCE);
            if (earlier != null && !earlier.state.equals(state)) {
                throw new Uncacheable((earlier.state.equals(Access.ABSENT) ? "it makes " : "it removes ") + label(file)
                        + ", which a hit would not");
            }
            add(new Input(Access.Kind.PRESENCE, name, state, ""));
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

    private boolean isIgnored(Path path) {
        return declared.ignores(Access.Kind.WRITE, path.toString());
    }

    private Uncacheable changedMeanwhile(Path file) {
        return new Uncacheable(label(file) + " changed while the tests ran");
    }

    /** Returns the accessed file's path in one normal form, whichever link the checkout was reached through. */
    private Path path(Access access) throws Uncacheable {
        String subject = access.subject;
        if (subject.indexOf('\uFFFD') >= 0) {
            throw new Uncacheable("the name of " + subject + " is not in the system's encoding");
        }
        return now.roots.path(now.roots.name(access.file()));
    }

    private String label(Path path) {
        return Roots.label(now.roots.name(path));
    }
}
