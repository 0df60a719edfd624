package dev.rune.kinds;

import dev.rune.addons.Attachments;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.plan.TestPlan;
import dev.rune.spec.TestSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One execution with all that has been decided about it. It owns what lives as long as the execution does. */
public final class PlannedTests {
    public final TestSpec spec;
    public final SurefireSettings settings;
    public final TestPlan plan;
    public final Attachments attachments;

    /** The tests of a kind, or null for an execution of Surefire or Failsafe. */
    public final @Nullable OwnTests own;

    /** The classes that fail if an attachment does not start. It is empty where nothing need be started. */
    public final Optional<List<String>> needingStart;

    public PlannedTests(
            TestSpec spec,
            SurefireSettings settings,
            TestPlan plan,
            Attachments attachments,
            @Nullable OwnTests own,
            Optional<List<String>> needingStart) {
        this.spec = spec;
        this.settings = settings;
        this.plan = plan;
        this.attachments = attachments;
        this.own = own;
        this.needingStart = needingStart;
    }
}
