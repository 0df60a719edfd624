package dev.rune.extension.compare;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.maven.MavenRuntime;
import dev.rune.progress.Durations;
import dev.rune.report.console.Table;
import dev.rune.report.console.Words;
import dev.rune.report.failure.TextLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Words what a comparison has found. */
final class Conclusions {
    private static final Pattern AS_STOCK = Pattern.compile("\\[(?:INFO|WARNING)] (.* runs as stock: .*)");
    private static final Pattern NOT_CACHED = Pattern.compile("\\[INFO] explain (.*  is not cached: .*)");
    private static final int MAX_DIFFERENCES = 50;
    private static final int MAX_SET_APART = 10;

    private final List<String> lines = new ArrayList<>();
    private final List<Build> stock;

    /** The first trial has no option added. {@code caching} is the build that filled the cache. */
    Conclusions(List<Build> stock, List<Trial> trials, Trial best, Optional<Build> caching) throws IOException {
        this.stock = stock;
        Trial plain = trials.get(0);
        addTimes(trials);
        addList("Runs as stock:", Build.find(plain.builds.get(0).log, AS_STOCK), Integer.MAX_VALUE);
        if (caching.isPresent()) {
            addList("Can't be cached:", Build.find(caching.get().log, NOT_CACHED), Integer.MAX_VALUE);
        }
        addList(
                "Set apart, as it differs from build to build:",
                new Differences(stock, plain.builds).unsteady,
                MAX_SET_APART);
        for (Trial trial : trials) {
            addList(
                    "Differs under " + trial.name + ":",
                    trial.differences.real,
                    trial.equals(plain) ? MAX_DIFFERENCES : MAX_SET_APART);
            addList("Differed once under " + trial.name + ", and not again:", trial.differences.rare, MAX_SET_APART);
        }
        Build rune = plain.builds.get(0);
        if (plain.agrees()) {
            addVerdict(rune);
            addAdvice(best);
        } else if (!rune.succeeded) {
            addList("The first errors in " + rune.log + ":", rune.errors(), Integer.MAX_VALUE);
        }
    }

    String text() {
        return lines.stream()
                .map(line -> Words.printable(line) + System.lineSeparator())
                .collect(joining());
    }

    private void addTimes(List<Trial> trials) {
        long ofStock = Trial.fastest(stock);
        Table table = new Table("lrrl", "", "Time", "Speed", "Results");
        table.add(
                "Stock Maven",
                Durations.text(ofStock),
                "",
                stock.get(stock.size() - 1).outcome());
        for (Trial trial : trials) {
            long millis = Trial.fastest(trial.builds);
            table.add(
                    trial.name,
                    Durations.text(millis),
                    String.format(Locale.ROOT, "%.2fx", (double) ofStock / millis),
                    trial.verdict());
        }
        lines.add("");
        lines.addAll(table.lines());
    }

    private void addList(String title, List<String> items, int most) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", title));
            items.stream().limit(most).forEach(item -> lines.add("  " + item));
            if (items.size() > most) {
                lines.add(String.format(Locale.ROOT, "  and %,d more", items.size() - most));
            }
        }
    }

    private void addVerdict(Build rune) {
        lines.add("");
        lines.add(String.format(
                Locale.ROOT,
                "Rune gives stock Maven's results: %s, and %,d entries of artifacts.",
                TextLine.count(rune.tests.counts.total(), "test"),
                rune.entries.size()));
        if (stock.stream().noneMatch(build -> build.succeeded)) {
            lines.add("The build fails on both sides, so what comes after that failure is not compared. See "
                    + stock.get(0).log);
        }
    }

    private void addAdvice(Trial best) {
        String version = MavenRuntime.runeVersion();
        if (Trial.fastest(best.builds) >= Trial.fastest(stock)) {
            lines.add("It was no faster on this build.");
        }
        lines.addAll(List.of(
                "",
                "To keep Rune, commit this in .mvn/extensions.xml. mvn dev.rune:rune-maven-plugin:" + version
                        + ":init writes it.",
                "  <extension>",
                "    <groupId>dev.rune</groupId>",
                "    <artifactId>rune-maven-plugin</artifactId>",
                "    <version>" + version + "</version>",
                "  </extension>"));
        addList(
                "These were faster with the same results. They go in the root POM's <properties>:",
                best.options.entrySet().stream()
                        .map(option -> "<" + option.getKey() + ">" + option.getValue() + "</" + option.getKey() + ">")
                        .collect(toList()),
                Integer.MAX_VALUE);
        lines.add("");
    }
}
