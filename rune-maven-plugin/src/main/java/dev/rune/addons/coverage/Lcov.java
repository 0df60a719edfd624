package dev.rune.addons.coverage;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;

/**
 * Writes one source file's record of an LCOV trace file. genhtml 2 refuses a record whose lines contradict its functions
 * or branches. In Java they often do, since a line can hold both code that ran and a lambda that did not.
 */
final class Lcov {
    private final SourceFile file;
    private final int[] lines;
    private final StringBuilder record = new StringBuilder();

    private Lcov(SourceFile file) {
        this.file = file;
        lines = SourceFile.linesOf(file.coverage);
    }

    /** Paths are absolute, so that genhtml finds the sources from any folder. */
    static void write(List<SourceFile> files, Path root, Writer out) throws IOException {
        for (SourceFile file : files) {
            Lcov lcov = new Lcov(file);
            lcov.addFunctions();
            lcov.addBranches();
            lcov.addLines();
            out.write("TN:\nSF:" + root.resolve(file.path).normalize() + "\n" + lcov.record + "end_of_record\n");
        }
    }

    private void addFunctions() {
        Map<String, int[]> ranges = new HashMap<>();
        // Functions that start on one line must end on one line.
        Map<Integer, Integer> ends = new HashMap<>();
        file.methods.forEach((name, method) -> rangeOf(method).ifPresent(range -> {
            ranges.put(name, range);
            ends.merge(range[0], range[1], Math::max);
        }));
        StringBuilder calls = new StringBuilder();
        file.methods.forEach((name, method) -> {
            int[] range = ranges.get(name);
            if (range != null) {
                // A comma would end the name, and Kotlin allows one there.
                String ending = "," + name.replace(',', ';') + "\n";
                record.append("FN:" + range[0] + "," + ends.get(range[0]) + ending);
                calls.append("FNDA:" + (ran(method) ? 1 : 0) + ending);
            }
        });
        record.append(calls);
        addTotals("FN", file.coverage.getMethodCounter());
    }

    /** Returns the first and last line to report for a method, or empty if the compiler has recorded no lines. */
    private Optional<int[]> rangeOf(IMethodCoverage method) {
        int[] own = SourceFile.linesOf(method);
        if (ran(method)) {
            return Optional.of(new int[] {method.getFirstLine(), method.getLastLine()})
                    .filter(range -> IntStream.of(own).anyMatch(file::ran));
        }
        // The range of a function that did not run must have no line that did.
        int first =
                IntStream.of(own).filter(line -> !file.ran(line)).findFirst().orElse(0);
        if (first > 0) {
            int last = IntStream.rangeClosed(first, method.getLastLine())
                    .takeWhile(line -> !file.ran(line))
                    .filter(line -> method.getLine(line).getInstructionCounter().getTotalCount() > 0)
                    .max()
                    .orElse(first);
            return Optional.of(new int[] {first, last});
        }
        // All the method's lines ran as part of another function, so it takes that function's range.
        return file.methods.values().stream()
                .filter(other -> own.length > 0
                        && other.getLine(own[0]).getInstructionCounter().getCoveredCount() > 0)
                .findFirst()
                .flatMap(this::rangeOf);
    }

    /** Marks a line's first branches as taken, since JaCoCo knows how many were taken but not which. */
    private void addBranches() {
        List<Integer> possible = IntStream.of(lines)
                .filter(line -> !file.ran(line) || branchesOf(line).getCoveredCount() > 0)
                .boxed()
                .collect(toList());
        for (int line : lines) {
            ICounter branches = branchesOf(line);
            if (branches.getTotalCount() > 0) {
                // A line that ran must have taken one of its branches. If it has not, they go to the nearest line
                // that can have them, as a block with their own line's number, and so still count as missed.
                possible.stream()
                        .min(Comparator.comparingInt(other -> Math.abs(other - line)))
                        .ifPresent(place -> addBranches(branches, place, place == line ? 0 : line));
            }
        }
        addTotals("BR", file.coverage.getBranchCounter());
    }

    private void addBranches(ICounter branches, int line, int block) {
        for (int branch = 0; branch < branches.getTotalCount(); branch++) {
            String taken = !file.ran(line) ? "-" : branch < branches.getCoveredCount() ? "1" : "0";
            record.append("BRDA:" + line + "," + block + "," + branch + "," + taken + "\n");
        }
    }

    private void addLines() {
        IntStream.of(lines).forEach(line -> record.append("DA:" + line + "," + (file.ran(line) ? 1 : 0) + "\n"));
        addTotals("L", file.coverage.getLineCounter());
    }

    private void addTotals(String kind, ICounter counter) {
        record.append(kind + "F:" + counter.getTotalCount() + "\n" + kind + "H:" + counter.getCoveredCount() + "\n");
    }

    private ICounter branchesOf(int line) {
        return file.coverage.getLine(line).getBranchCounter();
    }

    private static boolean ran(IMethodCoverage method) {
        return method.getInstructionCounter().getCoveredCount() > 0;
    }
}
