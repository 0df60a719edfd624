package dev.rune.report;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;

/** How many of some lines of code have run. */
public final class LineCoverage {
    public final int covered;
    public final int total;

    /** The first and last line of each stretch that did not run, by the file's path. */
    public final SortedMap<String, List<int[]>> missed;

    public LineCoverage(int covered, int total, SortedMap<String, List<int[]>> missed) {
        this.covered = covered;
        this.total = total;
        this.missed = missed;
    }

    /** Words stretches of lines as in {@code 12-14, 20}. */
    public static String text(List<int[]> ranges) {
        return ranges.stream()
                .map(range -> range[0] + (range[0] == range[1] ? "" : "-" + range[1]))
                .collect(joining(", "));
    }

    /** Words the share, rounded down so that 100% means all. */
    public String share() {
        return total == 0
                ? "no lines of code"
                : String.format(
                        Locale.ROOT,
                        "%s%% (%,d of %,d)",
                        BigDecimal.valueOf(1000L * covered / total, 1),
                        covered,
                        total);
    }
}
