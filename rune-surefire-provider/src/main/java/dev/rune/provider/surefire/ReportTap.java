package dev.rune.provider.surefire;

import dev.rune.model.Outcome;
import dev.rune.model.output.StandardStream;
import java.nio.charset.Charset;
import java.util.function.Supplier;

/** A ReporterFactory whose listeners give results and output to Rune, and everything else to Surefire. */
final class ReportTap {
    private final SurefireParameters surefire;
    private final Supplier<ReportHandler> handlers;
    private final boolean oldNames;
    private final boolean trimmed;

    ReportTap(SurefireParameters surefire, Supplier<ReportHandler> handlers) {
        this.surefire = surefire;
        this.handlers = handlers;
        oldNames = surefire.hasOldNames();
        trimmed = surefire.trimsStackTraces();
    }

    Object factory() {
        return Reflect.proxy(
                surefire.apiClass("report.ReporterFactory"),
                (method, arguments) -> method.getName().equals("close") ? surefire.closeReporting() : newListener());
    }

    private Object newListener() {
        Object real = surefire.newListener();
        ReportHandler handler = handlers.get();
        // The proxy has all the interfaces of Surefire's listener, because providers cast it to them.
        return Reflect.proxy(
                real.getClass().getClassLoader(),
                real.getClass().getInterfaces(),
                (method, arguments) ->
                        take(method.getName(), arguments, handler) ? null : Reflect.invoke(method, real, arguments));
    }

    private boolean take(String call, Object[] arguments, ReportHandler handler) {
        switch (call) {
            case "testSetStarting":
                return report(Report.Kind.SET_STARTED, Outcome.PASSED, arguments, handler);
            case "testSetCompleted":
                return report(Report.Kind.SET_FINISHED, Outcome.PASSED, arguments, handler);
            case "testStarting":
                return report(Report.Kind.TEST_STARTED, Outcome.PASSED, arguments, handler);
            case "testSucceeded":
                return report(Report.Kind.TEST_FINISHED, Outcome.PASSED, arguments, handler);
            case "testFailed":
                return report(Report.Kind.TEST_FINISHED, Outcome.FAILURE, arguments, handler);
            case "testError":
                return report(Report.Kind.TEST_FINISHED, Outcome.ERROR, arguments, handler);
            case "testSkipped":
            case "testAssumptionFailure":
                return report(Report.Kind.TEST_FINISHED, Outcome.SKIPPED, arguments, handler);
            case "writeTestOutput":
                output(arguments, handler);
                return true;
            default:
                return false;
        }
    }

    private boolean report(Report.Kind kind, Outcome outcome, Object[] arguments, ReportHandler handler) {
        CapturingStream.wrapSurefires();
        handler.report(new Report(kind, outcome, arguments[0], oldNames, trimmed));
        return true;
    }

    /** Takes (bytes, offset, length, stdout) up to 3.0.0-M3, (text, newline, stdout) up to M5, then one entry. */
    private static void output(Object[] arguments, ReportHandler handler) {
        Object first = arguments[0];
        Object text;
        Object newline;
        Object stdout = arguments[arguments.length - 1];
        if (first instanceof byte[]) {
            text = new String((byte[]) first, (Integer) arguments[1], (Integer) arguments[2], Charset.defaultCharset());
            newline = false;
        } else if (arguments.length == 3) {
            text = first;
            newline = arguments[1];
        } else {
            text = Reflect.call(first, "getLog");
            newline = Reflect.get(first, "isNewLine");
            stdout = Reflect.get(first, "isStdOut");
        }
        handler.output(
                (Boolean) stdout ? StandardStream.OUT : StandardStream.ERR,
                text + ((Boolean) newline ? System.lineSeparator() : ""));
    }
}
