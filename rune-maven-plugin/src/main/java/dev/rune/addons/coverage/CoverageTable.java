package dev.rune.addons.coverage;

import dev.rune.report.LineCoverage;
import dev.rune.report.console.Table;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ICoverageNode;

/** Coverage for the console. */
final class CoverageTable {
    private CoverageTable() {}

    static List<String> lines(Analysis analysis, boolean withMissing) {
        Table table =
                new Table("lrrrrrrl", "File", "Lines", "", "Methods", "", "Branches", "", withMissing ? "Not run" : "");
        for (SourceFile file : analysis.files) {
            table.add(row(file.path, file.coverage, withMissing ? LineCoverage.text(file.missedRanges()) : ""));
        }
        table.add(row("Total", analysis.total, ""));
        return table.lines();
    }

    private static String[] row(String name, ICoverageNode node, String missing) {
        List<String> cells = new ArrayList<>(List.of(name));
        for (ICounter counter : List.of(node.getLineCounter(), node.getMethodCounter(), node.getBranchCounter())) {
            cells.add(counter.getCoveredCount() + "/" + counter.getTotalCount());
            cells.add(
                    counter.getTotalCount() == 0
                            ? "-"
                            : Analysis.percent(counter).setScale(1, RoundingMode.DOWN) + "%");
        }
        cells.add(missing);
        return cells.toArray(new String[0]);
    }
}
