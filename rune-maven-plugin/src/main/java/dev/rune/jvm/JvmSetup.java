package dev.rune.jvm;

import dev.rune.control.RunControl;
import dev.rune.output.OutputSpool;
import dev.rune.process.ProcessMarks;
import java.util.List;
import java.util.Map;

/** What the JVMs of one test execution have in common. */
public final class JvmSetup {
    private final RunControl control;
    private final OutputSpool spool;
    private final ProcessMarks marks;
    private final String mark;
    private final Limits limits;
    private final String argLine;

    /** The mark is the value that the marking variable has in these JVMs. */
    public JvmSetup(
            RunControl control, OutputSpool spool, ProcessMarks marks, String mark, Limits limits, String argLine) {
        this.control = control;
        this.spool = spool;
        this.marks = marks;
        this.mark = mark;
        this.limits = limits;
        this.argLine = argLine;
    }

    /** For JVMs whose leftovers are ended while other JVMs of the module still run. */
    public JvmSetup marked(String otherMark) {
        return new JvmSetup(control, spool, marks, otherMark, limits, argLine);
    }

    public Map<String, String> environment() {
        return Map.of(marks.variable(), mark);
    }

    RunControl control() {
        return control;
    }

    OutputSpool spool() {
        return spool;
    }

    Limits limits() {
        return limits;
    }

    String argLine() {
        return argLine;
    }

    ProcessMarks marks() {
        return marks;
    }

    List<ProcessHandle> markedProcesses() {
        return marks.find(mark);
    }
}
