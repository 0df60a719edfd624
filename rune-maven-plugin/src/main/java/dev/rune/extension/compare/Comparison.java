package dev.rune.extension.compare;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Schedule;
import dev.rune.report.ci.CiServer;
import dev.rune.report.console.MavenTerminal;
import dev.rune.report.console.Terminal;
import dev.rune.session.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.maven.execution.MavenSession;

/** Chooses the builds of {@code rune:compare}, and gives its verdict. */
public final class Comparison {
    private final Builds builds;
    private final OptionValues options;
    private final Terminal terminal;
    private final List<Build> stock = new ArrayList<>();
    private final List<Trial> trials = new ArrayList<>();

    private Comparison(Builds builds, OptionValues options, Terminal terminal) {
        this.builds = builds;
        this.options = options;
        this.terminal = terminal;
    }

    /** Throws if Rune's results differ from stock Maven's, or if they can't be compared. */
    public static void run(MavenSession session) throws IOException, InterruptedException {
        MavenOptions maven = new MavenOptions(session);
        checkBuildsAll(maven.ofBuild());
        Terminal terminal = new CiServer(MavenRuntime.environment(session))
                .guarded(new MavenTerminal(
                        MavenRuntime.standardOutput(session), MavenRuntime.standardError(session), false));
        Path home = maven.path(Options.HOME).orElseThrow();
        try (TempFolder temp = new TempFolder(home, maven.root())) {
            // The logs outlast the comparison, beside the folder that goes.
            Path logs = Files.createTempDirectory(temp.path.resolve("..").normalize(), "rune-compare-");
            terminal.info(
                    "Rune builds a copy of the project with mvn verify, about six times. The logs are in " + logs);
            try (Builds builds = new Builds(session, temp, logs, terminal)) {
                new Comparison(builds, maven.ofBuild(), terminal).compare();
            }
        }
    }

    private static void checkBuildsAll(OptionValues options) throws IOException {
        options.check();
        for (Option<?> option : Options.all()) {
            if ((option.scope == Option.Scope.NARROWING || option == Options.SKIP) && options.isChanged(option)) {
                throw new IOException(
                        "rune:compare runs all tests with and without Rune, so it can't take " + option.name + ".");
            }
        }
    }

    private void compare() throws IOException, InterruptedException {
        Build first = builds.stock();
        if (!first.succeeded) {
            first.errors().forEach(line -> terminal.warn("    " + line));
            if (first.tests.counts.total() == 0) {
                throw new IOException(
                        "Stock Maven fails before any test, so there is nothing to compare. See " + first.log);
            }
        }
        stock.add(first);
        stock.add(builds.stock());
        Trial plain = attempt("Rune", Map.of());
        Optional<Build> caching = Optional.empty();
        Trial best = plain;
        if (plain.agrees()
                && options.get(Options.SCHEDULE) != Schedule.CLASSES
                && options.givenOutsidePom(Options.SCHEDULE).isEmpty()) {
            best = faster(best, attempt("Rune, classes spread", Map.of(Options.SCHEDULE.name, "classes")));
        }
        if (plain.agrees()
                && (options.get(Options.CACHE)
                        || options.givenOutsidePom(Options.CACHE).isEmpty())) {
            Map<String, String> cached = new TreeMap<>(best.options);
            cached.put(Options.CACHE.name, "true");
            Map<String, String> explained = new TreeMap<>(cached);
            explained.put(Options.EXPLAIN.name, "true");
            caching = Optional.of(builds.rune(best.name + ", filling the cache", explained));
            Trial again = attempt(best.name + ", cached and unchanged", cached, caching.get());
            // The options so far were in these builds too, so a difference may be theirs.
            best = again.alwaysAgrees() ? faster(best, again) : plain;
        }
        Conclusions conclusions = new Conclusions(stock, trials, best, caching);
        terminal.write(Terminal.Kind.OUT, conclusions.text());
        if (!plain.agrees()) {
            throw new IOException("Rune's results differ from stock Maven's. " + plain.differences.real.get(0) + ".");
        }
    }

    /** Builds both sides again while chance could explain a difference, as a flaky test or a date may have held still so far. */
    private Trial attempt(String name, Map<String, String> tried, Build... earlier)
            throws IOException, InterruptedException {
        List<Build> own = new ArrayList<>(List.of(earlier));
        own.add(builds.rune(name, tried));
        Differences differences = new Differences(stock, own);
        while (!differences.areSettled()) {
            terminal.info("Something differs. Further builds will tell if that is chance.");
            stock.add(builds.stock());
            if (!new Differences(stock, own).areSettled()) {
                own.add(builds.rune(name, tried));
            }
            differences = new Differences(stock, own);
        }
        Trial trial = new Trial(name, tried, own, differences);
        trials.add(trial);
        return trial;
    }

    private Trial faster(Trial best, Trial other) {
        return other.beats(Math.min(Trial.fastest(best.builds), Trial.fastest(stock))) ? other : best;
    }
}
