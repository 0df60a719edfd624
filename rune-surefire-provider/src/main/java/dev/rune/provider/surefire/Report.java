package dev.rune.provider.surefire;

import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Problems;
import dev.rune.model.ReportName;

/** One call from a provider of Surefire's to its listener, read the same way on every version. */
public final class Report {
    /** What the call says. */
    public enum Kind {
        SET_STARTED,
        SET_FINISHED,
        TEST_STARTED,
        TEST_FINISHED
    }

    public final Kind kind;
    /** The outcome has a meaning only for a finished test. */
    public final Outcome outcome;

    private final Object entry;
    public final ReportName name;
    private final boolean trimmed;

    Report(Kind kind, Outcome outcome, Object entry, boolean oldNames, boolean trimmed) {
        this.kind = kind;
        this.outcome = outcome;
        this.entry = entry;
        this.trimmed = trimmed;
        name = oldNames ? oldName() : newName();
    }

    /** Prefers the provider's own time, since Rune can't measure a parallel run that the provider reports afterwards. */
    public long millisOr(long measured) {
        Object elapsed = Reflect.call(entry, "getElapsed");
        return elapsed == null ? measured : (Integer) elapsed;
    }

    public Problem problem(String testClass) {
        Object writer = outcome == Outcome.PASSED ? null : Reflect.call(entry, "getStackTraceWriter");
        Object safe = writer == null ? null : Reflect.call(writer, "getThrowable");
        Throwable thrown = safe == null ? null : (Throwable) Reflect.call(safe, "getTarget");
        if (writer == null || thrown == null) {
            return outcome == Outcome.PASSED ? Problem.NONE : Problem.of(text("getMessage"));
        }
        return trimmed
                ? Problems.describe(thrown, testClass, () -> (String) Reflect.call(writer, "writeTrimmedTraceToString"))
                : Problems.describe(thrown, testClass);
    }

    private ReportName newName() {
        return new ReportName(
                text("getSourceName"),
                text("getSourceText"),
                text("getSourceQualifiedName"),
                text("getName"),
                text("getNameText"),
                text("getGroup"));
    }

    private ReportName oldName() {
        String whole = text("getName");
        if (kind == Kind.SET_STARTED || kind == Kind.SET_FINISHED) {
            return ReportName.of(whole, "");
        }
        int className = whole.lastIndexOf('(');
        String method = className > 0 ? whole.substring(0, className) : whole;
        return new ReportName(text("getSourceName"), "", "", method, "", text("getGroup"));
    }

    private String text(String getter) {
        Object value = Reflect.has(entry, getter) ? Reflect.call(entry, getter) : null;
        return value == null ? "" : (String) value;
    }
}
