package dev.rune.session;

import dev.rune.jvm.control.RunControl;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.Toolchains;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import dev.rune.report.console.Words;
import dev.rune.report.files.SuiteXml;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ReactorContext;

/**
 * One build, from its first goal to its last report. Whatever must not reach the next build in the same process belongs
 * to a round, or to an object that is made for it.
 */
public final class Round {
    public final BuildSpec spec;
    public final MavenSession session;
    public final ReactorContext reactor;
    public final MavenLifecycle lifecycle;
    public final MavenOptions maven;
    public final Dispatcher dispatcher;
    public final BuildProblems problems;
    public final History history;
    public final RunControl control;
    public final Watcher watcher;
    public final Warmth warmth;

    /** A private folder that is deleted when the round ends. */
    public final Path temp;

    /** How each execution names its tests in XML, which the merged report and a shard's events repeat. */
    public final Map<Execution, SuiteXml> xmlStyles;

    private final Queue<Runnable> putOff = new ConcurrentLinkedQueue<>();
    private final Set<String> said = ConcurrentHashMap.newKeySet();

    public Round(
            BuildSpec spec,
            MavenSession session,
            ReactorContext reactor,
            MavenLifecycle lifecycle,
            MavenOptions maven,
            RunReports reports,
            History history,
            Path temp,
            Warmth warmth) {
        this.warmth = warmth;
        this.spec = spec;
        this.session = session;
        this.reactor = reactor;
        this.lifecycle = lifecycle;
        this.maven = maven;
        dispatcher = reports.dispatcher;
        watcher = reports.watcher;
        problems = new BuildProblems(session, maven.root(), dispatcher);
        xmlStyles = reports.xmlStyles;
        this.history = history;
        this.temp = temp;
        control = new RunControl(reactor.getReactorBuildStatus()::halt);
    }

    /** Does some bookkeeping, which in a quick pass waits until the verdict is out. */
    public void whenNothingWaits(Runnable work) {
        if (spec.request.pass == Request.Pass.QUICK) {
            putOff.add(work);
        } else {
            work.run();
        }
    }

    /** Call once the round has been reported. */
    public void catchUp() {
        putOff.forEach(Runnable::run);
        putOff.clear();
    }

    public Toolchains toolchains() {
        return new Toolchains(lifecycle.container);
    }

    /** True the first time that a text is given, so that several executions don't say the same thing. */
    public boolean isNew(String text) {
        return said.add(text);
    }

    public void noticeOnce(String text) {
        if (isNew(text)) {
            dispatcher.notice(text);
        }
    }

    /** Says why some work runs or doesn't, if {@code rune.explain} asks. An empty reason is not worth a line. */
    public void explain(OptionValues options, String label, String reason) {
        if (options.get(Options.EXPLAIN) && !reason.isEmpty()) {
            dispatcher.notice("explain " + label + "  " + reason + ".");
        }
    }

    /** Fails the build for a reason that belongs to no module. */
    public void fail(String message) {
        reactor.getResult().addException(RequestedGoals.refusal(Words.printable(message)));
    }

    public boolean hasFailed() {
        return reactor.getResult().hasExceptions();
    }
}
