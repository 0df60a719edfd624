package dev.rune.addons.coverage;

import dev.rune.report.files.ReportFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jacoco.core.analysis.IBundleCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.report.FileMultiReportOutput;
import org.jacoco.report.IReportGroupVisitor;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.ISourceFileLocator;
import org.jacoco.report.html.HTMLFormatter;
import org.jacoco.report.xml.XMLFormatter;
import org.jspecify.annotations.Nullable;

/** Writes the reports that JaCoCo has formatters for. */
final class JacocoReports {
    private static final int TAB_WIDTH = 4;

    private final String title;
    private final Analysis analysis;
    private final ExecutionDataStore data;
    private final Path root;

    JacocoReports(String title, Analysis analysis, ExecutionDataStore data, Path root) {
        this.title = title;
        this.analysis = analysis;
        this.data = data;
        this.root = root;
    }

    void writeXml(Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(ReportFiles.create(file))) {
            write(new XMLFormatter().createVisitor(out));
        } catch (IOException e) {
            throw ReportFiles.unwritable(file, e);
        }
    }

    void writeHtml(Path folder) throws IOException {
        try {
            write(new HTMLFormatter().createVisitor(new FileMultiReportOutput(folder.toFile())));
        } catch (IOException e) {
            throw ReportFiles.unwritable(folder, e);
        }
    }

    /** One module is laid out as by {@code jacoco:report}, and several as by {@code jacoco:report-aggregate}. */
    private void write(IReportVisitor report) throws IOException {
        report.visitInfo(List.of(), data.getContents());
        IReportGroupVisitor group = analysis.bundles.size() == 1 ? report : report.visitGroup(title);
        for (Map.Entry<ModuleCode, IBundleCoverage> module : analysis.bundles.entrySet()) {
            group.visitBundle(module.getValue(), new Sources(module.getKey()));
        }
        report.visitEnd();
    }

    private final class Sources implements ISourceFileLocator {
        private final ModuleCode module;

        Sources(ModuleCode module) {
            this.module = module;
        }

        @Override
        public @Nullable Reader getSourceFile(String packageName, String fileName) throws IOException {
            Path file = root.resolve(module.pathOf(packageName, fileName));
            return Files.isRegularFile(file)
                    ? new InputStreamReader(Files.newInputStream(file), module.encoding)
                    : null;
        }

        @Override
        public int getTabWidth() {
            return TAB_WIDTH;
        }
    }
}
