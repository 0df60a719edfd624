package dev.rune.run;

import dev.rune.history.DurationHistory;
import dev.rune.maven.Modules;
import dev.rune.schedule.ClassTimes;
import dev.rune.schedule.Estimate;
import dev.rune.session.Round;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What one module is expected to take, and what it takes in this build. */
public final class ModuleTimes {
    // These are rough costs on a small machine. Only their proportions matter.
    private static final long MODULE_MILLIS = 200;
    private static final long JVM_MILLIS = 700;
    private static final long SOURCE_BYTES_PER_MILLI = 400;
    private static final long TEST_BYTES_PER_MILLI = 50;

    private final Round round;
    private final MavenProject project;

    private final Map<String, ClassTimes> exhaustiveRuns = new HashMap<>();
    private @Nullable Estimate expected;
    private Estimate measured = Estimate.NONE;
    private boolean anyGoalCached;

    public ModuleTimes(Round round, MavenProject project) {
        this.round = round;
        this.project = project;
    }

    /** Returns the estimate from history, or else a guess from the size of the sources. */
    public synchronized Estimate expected() {
        if (expected == null) {
            DurationHistory.Snapshot known = round.history.durations(Modules.key(project));
            Estimate guess =
                    known.buildMillis() == ClassTimes.UNKNOWN || known.executions.isEmpty() ? guess() : Estimate.NONE;

            Estimate tests = known.executions.entrySet().stream()
                    .filter(execution -> round.spec.reaches.test(execution.getKey()))
                    .map(execution -> execution.getValue().estimate())
                    .reduce(Estimate::plus)
                    .orElse(guess);
            Estimate all = new Estimate(
                    known.buildMillis() == ClassTimes.UNKNOWN ? guess.build : known.buildMillis(),
                    tests.tests,
                    tests.indivisible);
            expected = round.maven.module(project).spreadsClasses() ? all : all.undivided();
        }
        return expected;
    }

    public synchronized Estimate measured() {
        return measured;
    }

    public synchronized void goalTook(long millis) {
        measured = measured.plus(new Estimate(millis, 0, 0));
    }

    public synchronized void goalWasCached() {
        anyGoalCached = true;
    }

    public synchronized void testsTook(Estimate tests) {
        measured = measured.plus(tests);
    }

    synchronized void ranAllTests(String execution, ClassTimes times) {
        exhaustiveRuns.put(execution, times);
    }

    /** Saves the times. That of the goals is saved only if they all succeeded and none came from the cache. */
    public synchronized void save(boolean succeeded) {
        boolean built = succeeded && !anyGoalCached;
        if (built || !exhaustiveRuns.isEmpty()) {
            new DurationHistory(round.history.home, Modules.key(project))
                    .update(built ? measured.build : ClassTimes.UNKNOWN, exhaustiveRuns);
            exhaustiveRuns.clear();
        }
    }

    private Estimate guess() {
        LongSummaryStatistics main =
                FileSizes.of(Modules.withOtherLanguages(project.getBuild().getSourceDirectory()));
        LongSummaryStatistics tests =
                FileSizes.of(Modules.withOtherLanguages(project.getBuild().getTestSourceDirectory()));
        long build = MODULE_MILLIS + (main.getSum() + tests.getSum()) / SOURCE_BYTES_PER_MILLI;
        return tests.getCount() == 0
                ? new Estimate(build, 0, 0)
                : new Estimate(
                        build,
                        JVM_MILLIS + tests.getSum() / TEST_BYTES_PER_MILLI,
                        JVM_MILLIS + tests.getMax() / TEST_BYTES_PER_MILLI);
    }
}
