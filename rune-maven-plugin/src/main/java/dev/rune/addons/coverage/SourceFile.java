package dev.rune.addons.coverage;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.analysis.ISourceNode;

/** The coverage of one source file that has code. */
final class SourceFile {
    final String module;

    /** The file's path from the folder that Maven builds, with slashes. */
    final String path;

    final ISourceFileCoverage coverage;

    /** The file's methods, by names that are unique in it, such as {@code Cart.add(I)V}. */
    final SortedMap<String, IMethodCoverage> methods = new TreeMap<>();

    SourceFile(String module, String path, ISourceFileCoverage coverage, List<IClassCoverage> classes) {
        this.module = module;
        this.path = path;
        this.coverage = coverage;
        for (IClassCoverage type : classes) {
            type.getMethods()
                    .forEach(method -> methods.put(
                            type.getName().replaceFirst(".*/", "") + "." + method.getName() + method.getDesc(),
                            method));
        }
    }

    /** The numbers of the lines that have code. */
    static int[] linesOf(ISourceNode node) {
        return IntStream.rangeClosed(node.getFirstLine(), node.getLastLine())
                .filter(line -> node.getLine(line).getInstructionCounter().getTotalCount() > 0)
                .toArray();
    }

    /** Returns 1 if the code ran and 0 if not, since JaCoCo does not count how often. */
    static int hits(ICounter instructions) {
        return Math.min(1, instructions.getCoveredCount());
    }

    boolean ran(int line) {
        return hits(coverage.getLine(line).getInstructionCounter()) > 0;
    }

    List<int[]> missedRanges() {
        return ranges(linesOf(coverage), line -> !ran(line));
    }

    /** The first and last line of each stretch of chosen lines. Lines without code don't end one. */
    static List<int[]> ranges(int[] linesWithCode, IntPredicate chosen) {
        List<int[]> ranges = new ArrayList<>();
        boolean open = false;
        for (int line : linesWithCode) {
            if (chosen.test(line) && open) {
                ranges.get(ranges.size() - 1)[1] = line;
            } else if (chosen.test(line)) {
                ranges.add(new int[] {line, line});
            }
            open = chosen.test(line);
        }
        return ranges;
    }
}
