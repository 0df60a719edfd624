package dev.rune.provider.platform;

import dev.rune.model.output.StandardStream;
import dev.rune.provider.surefire.Report;
import dev.rune.provider.surefire.ReportHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.TestExecutionListener;

/** Asks Surefire's own JUnit listener what it would report of an event, since its names differ between releases. */
final class SurefireNaming implements ReportHandler {
    private final PlatformRun run;

    @SuppressWarnings("ThreadLocalUsage") // One instance per JVM.
    private final ThreadLocal<@Nullable List<Report>> answers = new ThreadLocal<>();

    SurefireNaming(PlatformRun run) {
        this.run = run;
    }

    List<Report> ask(TestExecutionListener surefire, Consumer<TestExecutionListener> event) {
        List<Report> reports = new ArrayList<>();
        answers.set(reports);
        try {
            event.accept(surefire);
        } catch (RuntimeException | LinkageError | StackOverflowError unanswered) {
            // Only Surefire's names are lost. The status comes from JUnit, and PlatformNames supplies the names.
        } finally {
            answers.remove();
        }
        return reports;
    }

    @Override
    public void report(Report report) {
        List<Report> reports = answers.get();
        if (reports != null) {
            reports.add(report);
        } else if (report.kind == Report.Kind.TEST_FINISHED) {
            run.lost(new IllegalStateException("Surefire ran " + report.name.source + " without Rune's listener"));
        }
    }

    @Override
    public void output(StandardStream stream, String text) {
        run.router.write(stream, text);
    }
}
