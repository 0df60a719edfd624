package dev.rune.jvm;

import dev.rune.jvm.control.RunControl;
import dev.rune.jvm.output.OutputSpool;
import dev.rune.jvm.process.ProcessMarks;
import java.util.List;
import java.util.Map;

/** What the JVMs of one lease have in common. */
public final class JvmSetup {
    final RunControl control;
    final OutputSpool spool;
    final ProcessMarks marks;
    private final String mark;
    final Limits limits;
    final String argLine;

    /** {@code mark} is the value that the variable of {@link ProcessMarks} has in these JVMs. */
    public JvmSetup(
            RunControl control, OutputSpool spool, ProcessMarks marks, String mark, Limits limits, String argLine) {
        this.control = control;
        this.spool = spool;
        this.marks = marks;
        this.mark = mark;
        this.limits = limits;
        this.argLine = argLine;
    }

    public Map<String, String> environment() {
        return Map.of(marks.variable, mark);
    }

    List<ProcessHandle> markedProcesses() {
        return marks.find(mark);
    }
}
