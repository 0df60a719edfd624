package dev.rune.report;

import dev.rune.report.failure.Sources;
import dev.rune.report.failure.ValueFiles;

/** One execution of Surefire, of Failsafe or of another kind of test, in one module. */
public final class Execution {
    /** What an execution's name in history and timings starts with. */
    public static final String SUREFIRE_KEY = "surefire@";

    public static final String FAILSAFE_KEY = "failsafe@";

    public final String group;
    public final String module;
    public final String id;
    /** The module's name, and whatever tells this execution from the module's usual one. */
    public final String label;

    public final boolean isVerbose;
    /** False if tests' output is to be shown as it is written. */
    public final boolean isCaptured;

    public final RerunCommand rerun;
    public final Sources sources;
    public final ValueFiles valueFiles;

    public Execution(
            String group,
            String module,
            String id,
            String label,
            boolean isVerbose,
            boolean isCaptured,
            RerunCommand rerun,
            Sources sources,
            ValueFiles valueFiles) {
        this.sources = sources;
        this.valueFiles = valueFiles;
        this.rerun = rerun;
        this.group = group;
        this.module = module;
        this.id = id;
        this.label = label;
        this.isVerbose = isVerbose;
        this.isCaptured = isCaptured;
    }
}
