package dev.rune.provider.surefire;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the report entries that Surefire's listener takes. They are proxies, as the constructors keep changing. */
final class ReportEntries {
    private final SurefireParameters surefire;
    private final Class<?> entryType;
    private final boolean oldNames;

    ReportEntries(SurefireParameters surefire) {
        this.surefire = surefire;
        entryType = surefire.apiClass("report.TestSetReportEntry");
        oldNames = surefire.hasOldNames();
    }

    /** The time is null for a set that is starting. */
    Object ofSet(ReportName name, @Nullable Long millis) {
        Map<String, String> properties = millis == null ? new HashMap<>() : SystemProperties.copy();
        return entry(oldNames ? ReportName.of(name.source, name.source) : name, millis, null, properties);
    }

    /** The attempt is null for a test that is starting. */
    Object ofTest(ReportName name, @Nullable Attempt attempt) {
        String whole = name.name + "(" + name.source + ")";
        return entry(
                oldNames ? ReportName.of(name.source, whole) : name,
                attempt == null ? null : attempt.millis,
                attempt == null || attempt.outcome == Outcome.PASSED ? null : attempt,
                Collections.emptyMap());
    }

    Object runMode() {
        return surefire.apiClass("report.RunMode").getEnumConstants()[0];
    }

    private Object entry(
            ReportName name, @Nullable Long millis, @Nullable Attempt unsuccessful, Map<String, String> properties) {
        return Reflect.proxy(entryType, (method, arguments) -> {
            switch (method.getName()) {
                case "getSourceName":
                    return name.source;
                case "getName":
                    return orNull(name.name);
                case "getNameText":
                    return orNull(name.nameText);
                case "getNameWithGroup":
                case "getReportNameWithGroup":
                    return name.source;
                case "getElapsed":
                    return millis != null ? (Object) millis.intValue() : arguments.length > 0 ? arguments[0] : null;
                case "getMessage":
                    return unsuccessful == null ? null : orNull(unsuccessful.problem.message());
                case "getStackTraceWriter":
                    return unsuccessful == null || !unsuccessful.outcome.isRed()
                            ? null
                            : stackTraceWriter(name, unsuccessful.problem);
                case "getSystemProperties":
                    return properties;
                case "getRunMode":
                    return runMode();
                case "getTestRunId":
                    return 0L;
                default:
                    return null;
            }
        });
    }

    private Object stackTraceWriter(ReportName name, Problem problem) {
        return Reflect.proxy(surefire.apiClass("report.StackTraceWriter"), (method, arguments) -> {
            switch (method.getName()) {
                case "getThrowable":
                    Class<?> safe = surefire.apiClass("report.SafeThrowable");
                    return Reflect.create(
                            Reflect.constructor(safe, Throwable.class, 1), new Throwable(orNull(problem.message())));
                case "smartTrimmedStackTrace":
                    return name.source + "#" + name.name + " " + problem.summary() + " " + problem.location;
                default:
                    return problem.reportedTrace().isEmpty() ? problem.summary() : problem.reportedTrace();
            }
        });
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
