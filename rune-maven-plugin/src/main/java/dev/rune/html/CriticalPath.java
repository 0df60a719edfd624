package dev.rune.html;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import dev.rune.dispatch.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the chain of spans that a build waited on, back from the one that ended last. */
final class CriticalPath {
    private CriticalPath() {}

    /** A span starts when another frees what it needs, be that a jar, a verdict or a slot. */
    static Set<Span> of(List<Span> spans) {
        List<Span> byEnd = spans.stream().sorted(comparingLong(Span::end)).collect(toList());
        Set<Span> path = new HashSet<>();
        long waitedUntil = Long.MAX_VALUE;
        for (int i = byEnd.size() - 1; i >= 0; i--) {
            Span span = byEnd.get(i);
            if (span.end() <= waitedUntil) {
                Span first = firstJvmBeside(span, spans);
                path.add(span);
                path.add(first);
                waitedUntil = first.start();
            }
        }
        return path;
    }

    /** An added JVM starts because the module's first one has too much to do. */
    private static Span firstJvmBeside(Span span, List<Span> spans) {
        return span.kind() != Span.Kind.JVM
                ? span
                : spans.stream()
                        .filter(other ->
                                other.kind() == Span.Kind.JVM && other.module().equals(span.module()))
                        .filter(other -> other.start() < span.start() && other.end() > span.start())
                        .min(comparingLong(Span::start))
                        .orElse(span);
    }
}
