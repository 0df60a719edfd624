package dev.rune.addons.coverage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.report.files.XmlWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jacoco.core.JaCoCo;
import org.jacoco.core.analysis.CoverageNodeImpl;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ICoverageNode;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.analysis.ISourceNode;

/** Writes Cobertura's XML. A source file is one class there, so that no line counts twice. */
final class Cobertura {
    private Cobertura() {}

    static void write(Analysis analysis, Path root, Writer out) throws IOException {
        XmlWriter xml = new XmlWriter(out);
        rates(xml.start("coverage"), analysis.total)
                .attribute("lines-covered", analysis.total.getLineCounter().getCoveredCount())
                .attribute("lines-valid", analysis.total.getLineCounter().getTotalCount())
                .attribute("branches-covered", analysis.total.getBranchCounter().getCoveredCount())
                .attribute("branches-valid", analysis.total.getBranchCounter().getTotalCount())
                .attribute("version", JaCoCo.VERSION)
                .attribute("timestamp", System.currentTimeMillis());
        xml.start("sources").start("source").text(root.toString()).end();
        xml.end();
        xml.start("packages");
        Map<String, List<SourceFile>> packages = analysis.files.stream()
                .collect(groupingBy(file -> file.coverage.getPackageName().replace('/', '.'), TreeMap::new, toList()));
        for (Map.Entry<String, List<SourceFile>> files : packages.entrySet()) {
            CoverageNodeImpl sum = new CoverageNodeImpl(ICoverageNode.ElementType.PACKAGE, files.getKey());
            files.getValue().forEach(file -> sum.increment(file.coverage));
            rates(xml.start("package").attribute("name", files.getKey()), sum).start("classes");
            for (SourceFile file : files.getValue()) {
                writeClass(xml, files.getKey().isEmpty() ? "" : files.getKey() + ".", file);
            }
            xml.end();
            xml.end();
        }
        xml.end();
        xml.end();
    }

    private static void writeClass(XmlWriter xml, String prefix, SourceFile file) throws IOException {
        xml.start("class")
                .attribute("name", prefix + file.coverage.getName().replaceFirst("\\.\\w+$", ""))
                .attribute("filename", file.path);
        rates(xml, file.coverage).start("methods");
        for (Map.Entry<String, IMethodCoverage> method : file.methods.entrySet()) {
            String signature = method.getValue().getDesc();
            xml.start("method")
                    .attribute("name", method.getKey().replace(signature, ""))
                    .attribute("signature", signature);
            writeLines(rates(xml, method.getValue()), method.getValue());
            xml.end();
        }
        xml.end();
        writeLines(xml, file.coverage);
        xml.end();
    }

    private static void writeLines(XmlWriter xml, ISourceNode node) throws IOException {
        xml.start("lines");
        for (int number : SourceFile.linesOf(node)) {
            ICounter branches = node.getLine(number).getBranchCounter();
            xml.start("line")
                    .attribute("number", number)
                    .attribute("hits", SourceFile.hits(node.getLine(number).getInstructionCounter()))
                    .attribute("branch", branches.getTotalCount() > 0);
            if (branches.getTotalCount() > 0) {
                xml.attribute(
                        "condition-coverage",
                        Analysis.percent(branches).intValue() + "% (" + branches.getCoveredCount() + "/"
                                + branches.getTotalCount() + ")");
            }
            xml.end();
        }
        xml.end();
    }

    private static XmlWriter rates(XmlWriter element, ICoverageNode node) {
        return element.attribute(
                        "line-rate", Analysis.percent(node.getLineCounter()).movePointLeft(2))
                .attribute(
                        "branch-rate", Analysis.percent(node.getBranchCounter()).movePointLeft(2))
                .attribute("complexity", node.getComplexityCounter().getTotalCount());
    }
}
