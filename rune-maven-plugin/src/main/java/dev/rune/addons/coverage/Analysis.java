package dev.rune.addons.coverage;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.CoverageNodeImpl;
import org.jacoco.core.analysis.IBundleCoverage;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ICoverageNode;
import org.jacoco.core.analysis.IPackageCoverage;

/** JaCoCo's figures for each module and source file. */
final class Analysis {
    final Map<ModuleCode, IBundleCoverage> bundles = new LinkedHashMap<>();
    final List<SourceFile> files = new ArrayList<>();
    final CoverageNodeImpl total = new CoverageNodeImpl(ICoverageNode.ElementType.GROUP, "Total");

    /** The classes that ran with other bytes than their files have, and so count as not run. */
    final Set<String> mismatched = new TreeSet<>();

    /** Analyses the classes whose source paths don't match {@code exclude}. An empty expression excludes nothing. */
    Analysis(Measurement measured, String exclude) throws IOException {
        Predicate<String> excluded =
                exclude.isEmpty() ? path -> false : Pattern.compile(exclude).asPredicate();
        for (ModuleCode module : measured.modules.values()) {
            CoverageBuilder builder = new CoverageBuilder();
            Analyzer analyzer = new Analyzer(measured.data, type -> {
                if (!excluded.test(module.pathOf(
                        type.getPackageName(), requireNonNullElse(type.getSourceFileName(), type.getName())))) {
                    builder.visitCoverage(type);
                }
            });
            for (Map.Entry<String, byte[]> type : module.classes.entrySet()) {
                analyzer.analyzeClass(type.getValue(), type.getKey());
            }
            add(module, builder.getBundle(module.name));
            builder.getNoMatchClasses().stream()
                    .map(IClassCoverage::getName)
                    .filter(name -> measured.modules.values().stream()
                                    .filter(other -> other.classes.containsKey(name))
                                    .count()
                            == 1)
                    .forEach(name -> mismatched.add(name.replace('/', '.')));
        }
        files.sort(Comparator.comparing(file -> file.path));
    }

    /** Returns the covered share, rounded down so that 100 means all. An empty counter gives 100 too. */
    static BigDecimal percent(ICounter counter) {
        return counter.getTotalCount() == 0
                ? BigDecimal.valueOf(10_000, 2)
                : BigDecimal.valueOf(10_000L * counter.getCoveredCount() / counter.getTotalCount(), 2);
    }

    private void add(ModuleCode module, IBundleCoverage bundle) {
        if (bundle.containsCode()) {
            bundles.put(module, bundle);
            total.increment(bundle);
        }
        for (IPackageCoverage inPackage : bundle.getPackages()) {
            Map<String, List<IClassCoverage>> byFile = inPackage.getClasses().stream()
                    .collect(groupingBy(type -> String.valueOf(type.getSourceFileName())));
            inPackage.getSourceFiles().stream()
                    .filter(source -> source.getLineCounter().getTotalCount() > 0)
                    .forEach(source -> files.add(new SourceFile(
                            module.name,
                            module.pathOf(inPackage.getName(), source.getName()),
                            source,
                            byFile.getOrDefault(source.getName(), List.of()))));
        }
    }
}
