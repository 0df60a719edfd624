package dev.rune.report.html;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import dev.rune.report.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the chain of spans that a build waited on, back from the one that ended last. */
final class CriticalPath {
    /** A gap up to this long is only the time that it takes to start a span, and does not count as waiting. */
    private static final long HAND_OVER_MILLIS = 100;

    private CriticalPath() {}

    /** A span follows its module's last one, or else another that freed what it needs: a jar, a verdict or a slot. */
    static Set<Span> of(List<Span> spans) {
        List<Span> byEnd =
                spans.stream().sorted(comparingLong(span -> span.end)).collect(toList());
        Set<Span> path = new HashSet<>();
        for (int index = byEnd.size() - 1; index >= 0; ) {
            Span first = firstJvmBeside(byEnd.get(index), spans);
            path.add(byEnd.get(index));
            path.add(first);
            index = cause(first, byEnd, index - 1);
        }
        return path;
    }

    /** Returns the index, at most {@code from}, of the span that this one waited for, or -1 if none had ended. */
    private static int cause(Span span, List<Span> byEnd, int from) {
        int latest = from;
        while (latest >= 0 && byEnd.get(latest).end > span.start) {
            latest--;
        }
        for (int own = latest; own >= 0 && span.start - byEnd.get(own).end <= HAND_OVER_MILLIS; own--) {
            if (byEnd.get(own).module.equals(span.module)) {
                return own;
            }
        }
        return latest;
    }

    /** Returns the module's earliest JVM that was running when this one started, since its backlog caused the start. */
    private static Span firstJvmBeside(Span span, List<Span> spans) {
        return span.kind != Span.Kind.JVM
                ? span
                : spans.stream()
                        .filter(other -> other.kind == Span.Kind.JVM && other.module.equals(span.module))
                        .filter(other -> other.start < span.start && other.end > span.start)
                        .min(comparingLong(each -> each.start))
                        .orElse(span);
    }
}
