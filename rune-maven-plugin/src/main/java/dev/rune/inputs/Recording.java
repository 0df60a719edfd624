package dev.rune.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.addons.Attachment;
import dev.rune.addons.Attachments;
import dev.rune.agent.Tracing;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Roots;
import dev.rune.cache.store.Uncacheable;
import dev.rune.history.ReadHistory;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.model.TestResult;
import dev.rune.option.Options;
import dev.rune.plan.TestPlan;
import dev.rune.trace.Access;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks one execution's JVMs to record what they read, and collects their records. */
public final class Recording implements Attachment {
    private final BuildCache cache;
    private final SurefireSettings settings;
    private final Roots roots;
    private final WatchedReads watched;
    /** The class path's elements whose files are recorded one by one. */
    public final List<String> listed;

    private final Collection<String> probedClasses;
    private final Path folder;
    private final AtomicInteger jvms = new AtomicInteger();

    /** If any classes are given, the JVMs also record which test class uses what of them. */
    public Recording(
            BuildCache cache, SurefireSettings settings, SurefireInputs inputs, Collection<String> probedClasses)
            throws IOException {
        this.cache = cache;
        this.settings = settings;
        this.probedClasses = probedClasses;
        roots = inputs.surroundings().roots;
        listed = inputs.classPath.listed();
        watched = new WatchedReads(cache.round, settings, inputs);
        folder = cache.round.temp.resolve("records-" + UUID.randomUUID());
    }

    public static Optional<Recording> of(Attachments attachments) {
        return attachments.all.stream()
                .filter(Recording.class::isInstance)
                .map(Recording.class::cast)
                .findFirst();
    }

    /** Under {@code rune.affected} the tests' reads are recorded for later builds, where Rune can trace their JVMs. */
    public static void attachForAffected(BuildCache cache, PlannedTests tests) {

        if (!cache.round.spec.request.isNarrowedToModules()
                || tests.own != null
                || tests.spec.options.get(Options.CACHE_EXCLUDE)
                || of(tests.attachments).isPresent()) {
            return;
        }
        try {
            SurefireInputs inputs = new SurefireInputs(cache, tests.settings, tests.attachments);
            inputs.checkTraceable();
            tests.attachments.all.add(new Recording(cache, tests.settings, inputs, List.of()));
        } catch (IOException | RuntimeException e) {
            cache.round.explain(
                    tests.spec.options, tests.spec.execution.label, "is not recorded: " + Uncacheable.reason(e));
        }
    }

    /** Asks for a record by a link beside the ticket. A JVM option would change how Surefire tells executions apart. */
    @Override
    public synchronized Ticket addTo(Ticket ticket, Path file) throws IOException {
        if (!Files.exists(folder)) {
            Files.write(Files.createDirectory(folder).resolve(Tracing.LISTED_FILE), listed, UTF_8);
            if (!probedClasses.isEmpty()) {
                Files.write(folder.resolve(Tracing.CLASSES_FILE), probedClasses, UTF_8);
            }
            Optional<Path> writes = cache.round.watcher.listOfWrites();
            if (writes.isPresent()) {
                Files.createSymbolicLink(folder.resolve(Tracing.WRITES_FILE), writes.get());
            }
        }
        Files.createSymbolicLink(Path.of(file + Tracing.FOLDER_SUFFIX), folder);
        return ticket;
    }

    @Override
    public void jvmStarted() {
        jvms.incrementAndGet();
    }

    /** Remembers the files that the tests have read in the checkout. Those of a failed or partial run count too. */
    @Override
    public void testsEnded(TestPlan plan, List<TestResult> results, boolean complete) {
        Set<String> files = new TreeSet<>();
        try {
            Path basedir = roots.path(roots.name(Modules.basedir(settings.project)));

            for (byte[] record : found()) {
                List<Access> accesses = Access.decode(record);
                watched.tellOf(accesses);
                accesses.stream()
                        .filter(Recording::dependsOnContent)
                        .map(access -> roots.path(roots.name(access.file())))
                        .filter(file -> roots.isInCheckout(file) && !watched.isBuilt(file))
                        .forEach(file -> files.add(basedir.relativize(file).toString()));
            }
        } catch (IOException | InvalidPathException cutShort) {
            // A JVM that was killed as it wrote its record has its reads recorded next time.
        }
        new ReadHistory(cache.round.history.home, Modules.key(settings.project)).add(files);
    }

    /** Returns a record from each JVM, or throws. */
    public List<byte[]> records() throws IOException {
        List<byte[]> records = found();
        if (jvms.get() == 0 || records.size() < jvms.get()) {
            throw new Uncacheable(
                    jvms.get() == 0 ? "it started no test JVM" : "a JVM ended before its shutdown hooks did");
        }
        return records;
    }

    private List<byte[]> found() throws IOException {
        List<byte[]> records = new ArrayList<>();
        for (String name : Contents.filesIn(folder)) {
            if (name.endsWith(Tracing.RECORD_SUFFIX)) {
                records.add(Files.readAllBytes(folder.resolve(name)));
            }
        }
        return records;
    }

    /** A folder that is only probed is there whatever changes in it. A listing's detail is not {@link Access#FOLDER}. */
    static boolean dependsOnContent(Access access) {
        return access.kind.looksAtFile() && !access.detail.equals(Access.FOLDER);
    }
}
