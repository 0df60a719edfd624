package dev.rune.kinds.bench;

import dev.rune.kinds.OwnTests;
import dev.rune.kinds.TestKind;
import dev.rune.maven.surefire.TestClasses;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.session.Round;
import dev.rune.spec.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.project.MavenProject;

/** JMH's benchmarks, under {@code rune:bench}. */
public final class BenchKind implements TestKind {
    private final BenchResults results = new BenchResults();
    private volatile boolean anyFound;

    @Override
    public String name() {
        return "bench";
    }

    @Override
    public Optional<String> askedBy(Request request, OptionValues module) {
        return request.runsBenchmarks() ? Optional.of("rune:bench") : Optional.empty();
    }

    @Override
    public OwnTests find(Round round, OptionValues module, TestClasses classes) throws IOException {
        Path main = Path.of(classes.project.getBuild().getOutputDirectory());
        Map<Path, List<String>> folders = new LinkedHashMap<>(Map.of(main, TestClasses.namesIn(main)));
        folders.put(classes.folder, classes.all);
        Benchmarks found = new Benchmarks(folders, classes.files, module.get(Options.ARGS), results, round.temp);
        if (found.all().stream().map(test -> test.className).anyMatch(classes.askedFor())) {
            anyFound = true;
        }
        return found;
    }

    @Override
    public boolean isBenchmark() {
        return true;
    }

    @Override
    public boolean mayBeIn(MavenProject project) {
        return project.getDependencies().stream()
                .anyMatch(library -> library.getArtifactId().equals("jmh-core"));
    }

    @Override
    public void check(Round round) throws IOException {
        if (round.spec.request.runsBenchmarks()) {
            resultFile(round);
        }
    }

    /** Reports what has been measured, even if another benchmark has failed. */
    @Override
    public void report(Round round) throws IOException {
        Request request = round.spec.request;
        if (!request.runsBenchmarks() || (round.hasFailed() && !anyFound)) {
            return;
        }
        if (!anyFound && !round.spec.options.get(Options.NO_RUN) && !request.isNarrowedToModules()) {
            round.fail("rune:bench has found no JMH benchmark in this build's modules.");
        } else if (!request.isListing()) {
            Optional<Path> file = resultFile(round);
            round.dispatcher.printed(results.report(file));
            file.ifPresent(written -> round.dispatcher.notice("Wrote " + written));
        }
    }

    private static Optional<Path> resultFile(Round round) throws IOException {
        return new JmhArguments(round.spec.options.get(Options.ARGS))
                .resultFile
                .map(round.maven.root()::resolve)
                .or(() -> round.maven.reportPath(Options.BENCH_JSON, "bench.json"));
    }
}
