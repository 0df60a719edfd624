package dev.rune.report.console;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;

/** The lines under a failure: its stack trace and what it printed. The reports have both in full. */
public final class FailureDetails {
    private static final int MAX_TRACE_LINES = 40;
    private static final int MAX_LINE_CHARS = 1000;
    private static final int MAX_OUTPUT_CHARS = 8000;
    private static final String INDENT = "    ";
    private static final Pattern RUNNER_FRAME = Pattern.compile(
            "\\s+at (\\S+/)?(org\\.junit|org\\.testng"
                    + "|org\\.apache\\.maven\\.surefire|dev\\.rune\\.provider|jdk\\.internal\\.reflect|sun\\.reflect"
                    + "|java\\.lang\\.reflect|java\\.util\\.(stream|ArrayList\\.forEach)|(jdk\\.proxy\\d+|com\\.sun\\.proxy))\\W.*");

    private FailureDetails() {}

    public static List<String> of(Attempt attempt, boolean withOutput) throws IOException {
        List<String> trace = attempt.problem
                .trace()
                .lines()
                .filter(line -> !RUNNER_FRAME.matcher(line).matches())
                .collect(toList());
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < trace.size(); i++) {
            // A root cause is at the end of a long trace, and is what the reader needs most.
            if (i < MAX_TRACE_LINES || trace.get(i).startsWith("Caused by: ")) {
                lines.add(indented(trace.get(i)));
            } else if (i == MAX_TRACE_LINES) {
                lines.add(INDENT + "... (the report has the whole trace)");
            }
        }
        if (withOutput) {
            addOutput(attempt.output, lines);
        }
        return lines;
    }

    private static void addOutput(CapturedOutput output, List<String> lines) throws IOException {
        StringBuilder tail = new StringBuilder();
        output.copyTo(
                text -> tail.append(text).delete(0, Math.max(0, tail.length() - MAX_OUTPUT_CHARS)),
                EnumSet.allOf(StandardStream.class),
                8L * MAX_OUTPUT_CHARS);
        if (tail.length() > 0) {
            lines.add(INDENT + (tail.length() < MAX_OUTPUT_CHARS ? "Output:" : "The end of its output:"));
            tail.toString().lines().forEach(line -> lines.add("  " + indented(line)));
        }
    }

    private static String indented(String line) {
        return INDENT
                + Words.printable(line.length() > MAX_LINE_CHARS ? line.substring(0, MAX_LINE_CHARS) + "..." : line);
    }
}
