package dev.rune.inputs;

import dev.rune.cache.CachedWork;
import dev.rune.cache.Payload;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Roots;
import dev.rune.cache.store.Uncacheable;
import dev.rune.inputs.incremental.CompilerHook;
import dev.rune.inputs.incremental.Edits;
import dev.rune.inputs.incremental.Increment;
import dev.rune.inputs.incremental.Javac;
import dev.rune.inputs.incremental.NeedsWhole;
import dev.rune.inputs.incremental.Remark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One compilation that the cache does not have. It builds on the last result where that is sure to be right. */
final class Recompilation implements CompilerHook.Driver {
    private final CompileInputs inputs;
    private final Consumer<String> explanation;
    private final Consumer<Remark> console;

    /** The compiler's remarks on all sources, those of the last result included. */
    final List<Remark> remarks = new ArrayList<>();

    private @Nullable Increment increment;
    private String whyWhole = "";

    /** The sources that the plugin has asked for. */
    Set<Path> given = Set.of();

    /** {@code console} takes the remarks on sources that are not compiled again. */
    Recompilation(CompileInputs inputs, Consumer<String> explanation, Consumer<Remark> console) {
        this.inputs = inputs;
        this.explanation = explanation;
        this.console = console;
    }

    /**
     * Unpacks the last result, unless it can't be built on. Call before the output folder is cleared.
     *
     * @param scratch an empty folder that stands for the build folder
     */
    void prepare(CachedWork keyed, Roots roots, Path buildFolder, Path scratch) {
        try {
            if (inputs.hasProcessors()) {
                throw new NeedsWhole("an annotation processor may read any source");
            }
            Edits edits = new Edits(
                    keyed.lastParts(),
                    keyed.parts(),
                    roots::path,
                    inputs.sourceRoots,
                    inputs.classPathKey().listed());
            Path earlier = scratch.resolve(buildFolder.relativize(inputs.folders.classes));
            AtomicBoolean wasInPlace = new AtomicBoolean();
            keyed.restoreLast(buildFolder, payload -> {
                remarks.addAll(new CompileNotes(payload).remarks);
                wasInPlace.set(payload.isInPlace() && inputs.folders.moveClasses(payload.files, earlier));
            });
            if (!wasInPlace.get()) {
                keyed.restoreLast(scratch, Payload::restore);
                keepTimes(earlier);
            }
            increment = new Increment(inputs.folders.classes, earlier, edits, inputs.libraries());
        } catch (NeedsWhole | IOException | RuntimeException e) {
            whyWhole = reasonOf(e);
        }
    }

    @Override
    public Optional<Javac.Result> compile(Set<Path> sources, Javac javac) throws Exception {
        given = sources;
        try {
            if (increment != null) {
                Optional<Javac.Result> result =
                        increment.compile(sources, inputs.sourceRoots, inputs.encoding(), javac);
                Set<Path> redone = increment.redone();
                explanation.accept(String.format(
                        Locale.ROOT,
                        "compiles %,d of %,d sources",
                        redone.stream().filter(sources::contains).count(),
                        sources.size()));
                // A remark on no source is about the options, and each run of the compiler repeats it.
                remarks.removeIf(old -> old.file.isEmpty()
                        ? result.isPresent()
                        : redone.contains(Path.of(old.file).normalize()));
                remarks.forEach(console);
                result.ifPresent(run -> remarks.addAll(run.remarks));
                return result;
            }
        } catch (NeedsWhole | IOException | IllegalArgumentException e) {
            whyWhole = reasonOf(e);
        }
        explanation.accept("compiles whole: " + whyWhole);
        Javac.Result result = javac.compile(sources);
        remarks.clear();
        remarks.addAll(result.remarks);
        return Optional.of(result);
    }

    /** A class that is in place with the same content keeps its time, by which later goals tell a change. */
    private void keepTimes(Path earlier) throws IOException {
        for (String name : Contents.filesIn(earlier)) {
            Path present = inputs.folders.classes.resolve(name);
            if (Files.isRegularFile(present)
                    && Arrays.equals(Files.readAllBytes(present), Files.readAllBytes(earlier.resolve(name)))) {
                Files.setLastModifiedTime(earlier.resolve(name), Files.getLastModifiedTime(present));
            }
        }
    }

    private static String reasonOf(Exception e) {
        return e instanceof NeedsWhole
                ? String.valueOf(e.getMessage())
                : "the last result can't be used (" + Uncacheable.reason(e) + ")";
    }
}
