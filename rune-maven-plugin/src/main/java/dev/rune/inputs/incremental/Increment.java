package dev.rune.inputs.incremental;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.rune.cache.key.Contents;
import dev.rune.scan.ClassApi;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Fills an output folder as a clean compile would, from the last result and the sources that must be compiled again. Those
 * are the edited ones, and then all that can reach an API that has changed, until there are no more.
 */
public final class Increment {
    /** Beyond this share of the sources, one run on all is no slower than two on most. */
    private static final double MAX_SHARE = 0.8;

    private static final int MAX_RUNS = 4;

    private final Path output;
    private final Path earlier;
    private final Edits edits;
    private final Libraries libraries;

    private final Map<String, ClassApi> oldClasses = new TreeMap<>();
    private final Map<String, Path> sourceOf = new HashMap<>();
    private final Set<Path> dirty = new TreeSet<>();

    /** The files that were in the output folder beforehand, such as resources. */
    private Set<String> foreign = Set.of();

    private @Nullable ApiGraph graph;

    /** {@code earlier} has the classes of the last result, and the output folder none of them. Those that are kept are moved. */
    public Increment(Path output, Path earlier, Edits edits, Libraries libraries) {
        this.output = output;
        this.earlier = earlier;
        this.edits = edits;
        this.libraries = libraries;
    }

    /** Returns the sources that were compiled or deleted. Call after {@link #compile}. */
    public Set<Path> redone() {
        return dirty;
    }

    /**
     * Returns the result of the compiler's last run, which covers all of {@link #redone}, or empty if it had nothing to do.
     * If this throws, the output folder is as it was.
     */
    public Optional<Javac.Result> compile(Set<Path> all, List<Path> roots, Charset encoding, Javac javac)
            throws Exception {
        foreign = Contents.filesIn(output);
        try {
            return compile(new SourceFiles(all, edits.sources, roots, encoding), javac);
        } catch (Exception e) {
            for (String name : ownFiles()) {
                Files.delete(output.resolve(name));
            }
            throw e;
        }
    }

    private Optional<Javac.Result> compile(SourceFiles sources, Javac javac) throws Exception {
        readOldClasses(sources);
        addEdited(sources);
        Set<String> changed = edits.classes.stream().map(Names::ofClass).collect(toCollection(HashSet::new));
        sourceOf.forEach((name, source) -> {
            if (!sources.all.contains(source)) {
                changed.add(Names.ofClass(name));
            }
        });
        addDependents(changed, sources);
        Map<String, FileTime> kept = keepOldClasses();
        for (int run = 1; run <= MAX_RUNS; run++) {
            Set<Path> wanted = dirty.stream().filter(sources.all::contains).collect(toCollection(TreeSet::new));
            if (wanted.isEmpty()) {
                finish(kept);
                return Optional.empty();
            }
            if (wanted.size() > Math.max(1, MAX_SHARE * sources.all.size())) {
                throw new NeedsWhole("most of its sources depend on what has changed");
            }
            Javac.Result result = javac.compile(wanted);
            if (!result.isSuccess) {
                throw new NeedsWhole("there are errors, and only a whole compile finds them all");
            }
            int before = dirty.size();
            changed.addAll(changedApis(kept, sources));
            addDependents(changed, sources);
            if (dirty.size() == before) {
                finish(kept);
                return Optional.of(result);
            }
            kept.keySet().removeIf(name -> dirty.contains(sourceOf.get(name)));
            for (String name : ownFiles()) {
                if (!kept.containsKey(name)) {
                    Files.delete(output.resolve(name));
                }
            }
        }
        throw new NeedsWhole("a change of API keeps causing others");
    }

    private void readOldClasses(SourceFiles sources) throws IOException, NeedsWhole {
        for (String name : Contents.filesIn(earlier)) {
            if (name.endsWith(".class")) {
                ClassApi api = new ClassApi(Files.readAllBytes(earlier.resolve(name)));
                oldClasses.put(name, api);
                sourceOf.put(name, sources.of(name, api));
            }
        }
    }

    private void addEdited(SourceFiles sources) throws IOException, NeedsWhole {
        Map<Path, Set<String>> constants = new HashMap<>();
        oldClasses.forEach((name, api) -> {
            if (!api.constants.isEmpty()) {
                constants
                        .computeIfAbsent(sourceOf.get(name), first -> new HashSet<>())
                        .addAll(api.constants);
            }
        });
        for (Path source : edits.sources) {
            dirty.add(source);
            if (sources.all.contains(source)) {
                dirty.addAll(new ConstantCycles(sources, constants).around(source));
            } else if (!sourceOf.containsValue(source)) {
                throw new NeedsWhole(source + " is gone, and had no class");
            }
        }
    }

    /** Adds the sources that can reach a changed API, and those that must be compiled together with any that is dirty. */
    private void addDependents(Set<String> changed, SourceFiles sources) throws IOException, NeedsWhole {
        Set<String> reaching = changed.isEmpty() ? Set.of() : graph().reaching(changed);
        for (Path source : reaching.isEmpty() ? Set.<Path>of() : sources.all) {
            if (!dirty.contains(source) && sources.mentionsAny(source, reaching)) {
                dirty.add(source);
            }
        }
        for (int before = 0; before < dirty.size(); ) {
            before = dirty.size();
            oldClasses.forEach((name, api) -> lenderOfNames(api).ifPresent(lender -> {
                Path borrower = requireNonNull(sourceOf.get(name));
                if (dirty.contains(borrower) || edits.sources.contains(lender)) {
                    dirty.addAll(List.of(borrower, lender));
                }
            }));
        }
    }

    /** javac names an anonymous class's parameters as its superclass does, but only if it compiles that as well. */
    private Optional<Path> lenderOfNames(ClassApi api) {
        return Optional.ofNullable(oldClasses.get(api.superclass()))
                .filter(superclass -> api.isLocal() && superclass.takesArguments())
                .map(superclass -> sourceOf.get(api.superclass()));
    }

    private void finish(Map<String, FileTime> kept) throws IOException, NeedsWhole {
        Set<String> present = ownFiles();
        if (!Edits.foldersOf(present).containsAll(Edits.foldersOf(oldClasses.keySet()))) {
            throw new NeedsWhole("a package has lost its last class");
        }
        // Later goals tell that a class is gone only by another one being new.
        if (kept.keySet().containsAll(present) && !present.containsAll(oldClasses.keySet())) {
            for (String name : present) {
                Files.setLastModifiedTime(output.resolve(name), FileTime.from(Instant.now()));
            }
        }
    }

    /** The old APIs will do, since a class whose API is another now counts as changed itself. */
    private ApiGraph graph() throws IOException, NeedsWhole {
        if (graph == null) {
            graph = new ApiGraph();
            oldClasses.forEach(graph::add);
            libraries.addListedTo(graph);
            libraries.checkNoneUses(graph.packages());
        }
        return graph;
    }

    /** Copies the classes that need no compiling, and returns their times. */
    private Map<String, FileTime> keepOldClasses() throws IOException {
        Map<String, FileTime> kept = new HashMap<>();
        Set<Path> folders = new HashSet<>();
        for (Map.Entry<String, Path> old : sourceOf.entrySet()) {
            if (!dirty.contains(old.getValue())) {
                Path copy = output.resolve(old.getKey());
                if (folders.add(requireNonNull(copy.getParent()))) {
                    Files.createDirectories(copy.getParent());
                }
                Files.move(earlier.resolve(old.getKey()), copy);
                // javac would read a source that is newer than its class, though it was only touched.
                Files.setLastModifiedTime(
                        copy,
                        Collections.max(
                                List.of(Files.getLastModifiedTime(copy), Files.getLastModifiedTime(old.getValue()))));
                kept.put(old.getKey(), Files.getLastModifiedTime(copy));
            }
        }
        return kept;
    }

    /** Compares what the compiler has written with the old classes of the same sources. */
    private Set<String> changedApis(Map<String, FileTime> kept, SourceFiles sources) throws IOException, NeedsWhole {
        Set<String> changed = new HashSet<>();
        Set<String> present = ownFiles();
        for (String name : present) {
            if (Files.getLastModifiedTime(output.resolve(name)).equals(kept.get(name))) {
                continue;
            }
            if (!name.endsWith(".class") || (kept.containsKey(name) && !name.equals("module-info.class"))) {
                throw new NeedsWhole("the compiler has written " + name + " unasked");
            }
            ClassApi now = new ClassApi(Files.readAllBytes(output.resolve(name)));
            ClassApi old = oldClasses.get(name);
            dirty.add(sources.of(name, now));
            lenderOfNames(now).ifPresent(dirty::add);
            if (!(now.isLocal() && (old == null || old.isLocal()))
                    && (old == null || !Arrays.equals(old.outline(), now.outline()))) {
                changed.add(Names.ofClass(name));
            }
        }
        oldClasses.forEach((name, old) -> {
            if (!present.contains(name) && !old.isLocal()) {
                changed.add(Names.ofClass(name));
            }
        });
        return changed;
    }

    private Set<String> ownFiles() throws IOException {
        Set<String> names = Contents.filesIn(output);
        names.removeAll(foreign);
        return names;
    }
}
