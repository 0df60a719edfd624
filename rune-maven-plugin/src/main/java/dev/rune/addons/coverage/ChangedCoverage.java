package dev.rune.addons.coverage;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.affected.ChangedLines;
import dev.rune.report.LineCoverage;
import dev.rune.report.console.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.internal.analysis.CounterImpl;

/** The coverage of the lines that have changed since a git base. */
final class ChangedCoverage {
    final String base;
    final LineCoverage lines;

    ChangedCoverage(List<SourceFile> files, ChangedLines changed) {
        base = changed.base;
        Map<String, BitSet> code = new HashMap<>();
        Map<String, BitSet> ran = new HashMap<>();
        // Two modules may compile one file, whose lines then count once.
        for (SourceFile file : files) {
            BitSet wanted = changed.byFile.getOrDefault(file.path, new BitSet());
            BitSet withCode = code.computeIfAbsent(file.path, first -> new BitSet());
            BitSet run = ran.computeIfAbsent(file.path, first -> new BitSet());
            IntStream.of(SourceFile.linesOf(file.coverage)).forEach(withCode::set);
            withCode.stream().filter(line -> wanted.get(line) && file.ran(line)).forEach(run::set);
        }
        SortedMap<String, List<int[]>> missed = new TreeMap<>();
        int total = 0;
        for (Map.Entry<String, BitSet> file : changed.byFile.entrySet()) {
            BitSet withCode = code.getOrDefault(file.getKey(), new BitSet());
            BitSet run = ran.getOrDefault(file.getKey(), new BitSet());
            BitSet wanted = file.getValue();
            total += (int) withCode.stream().filter(wanted::get).count();
            missed.put(
                    file.getKey(),
                    SourceFile.ranges(withCode.stream().toArray(), line -> wanted.get(line) && !run.get(line)));
        }
        missed.values().removeIf(List::isEmpty);
        lines = new LineCoverage(
                ran.values().stream().mapToInt(BitSet::cardinality).sum(), total, missed);
    }

    ICounter counter() {
        return CounterImpl.getInstance(lines.total - lines.covered, lines.covered);
    }

    List<String> consoleLines() {
        List<String> text = new ArrayList<>(List.of("", "Changed since " + base + ": " + lines.share()));
        lines.missed.forEach((path, ranges) -> text.add("  not run  " + path + ":" + LineCoverage.text(ranges)));
        return text.stream().map(Words::printable).collect(toList());
    }
}
