package dev.rune.coverage;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;

/** Writes LCOV's trace file. */
final class Lcov {
    private Lcov() {}

    /** Paths are absolute, so that genhtml finds the sources from any folder. */
    static void write(Analysis analysis, Path root, Writer out) throws IOException {
        for (SourceFile file : analysis.files) {
            StringBuilder record =
                    new StringBuilder("TN:\nSF:" + root.resolve(file.path).normalize() + "\n");
            StringBuilder calls = new StringBuilder();
            file.methods.forEach((method, coverage) -> {
                // A comma would end the name, and Kotlin allows one there.
                String name = method.replace(',', ';');
                record.append("FN:" + Math.max(1, coverage.getFirstLine()) + "," + name + "\n");
                calls.append("FNDA:" + SourceFile.hits(coverage.getInstructionCounter()) + "," + name + "\n");
            });
            record.append(calls).append(totals("FN", file.coverage.getMethodCounter()));
            StringBuilder lines = new StringBuilder();
            for (int number : SourceFile.linesOf(file.coverage)) {
                ILine line = file.coverage.getLine(number);
                int hits = SourceFile.hits(line.getInstructionCounter());
                lines.append("DA:" + number + "," + hits + "\n");
                // JaCoCo knows how many of a line's branches were taken, but not which.
                for (int branch = 0; branch < line.getBranchCounter().getTotalCount(); branch++) {
                    String taken =
                            hits == 0 ? "-" : branch < line.getBranchCounter().getCoveredCount() ? "1" : "0";
                    record.append("BRDA:" + number + ",0," + branch + "," + taken + "\n");
                }
            }
            out.append(record).append(totals("BR", file.coverage.getBranchCounter()));
            out.append(lines)
                    .append(totals("L", file.coverage.getLineCounter()))
                    .append("end_of_record\n");
        }
    }

    private static String totals(String kind, ICounter counter) {
        return kind + "F:" + counter.getTotalCount() + "\n" + kind + "H:" + counter.getCoveredCount() + "\n";
    }
}
