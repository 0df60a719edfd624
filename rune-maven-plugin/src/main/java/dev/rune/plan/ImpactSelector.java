package dev.rune.plan;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.rune.cache.key.Input;
import dev.rune.history.FailedTests;
import dev.rune.model.TestCase;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import dev.rune.spec.TestSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Under {@code rune.impacted}, keeps the classes that are new, have failed or use what has changed, and orders them. */
public final class ImpactSelector implements Selector {

    /** A quick pass gives this reason for an execution that it leaves to the confirming build. */
    private static final String PUT_OFF = "what a change impacts is not known, so all its tests run next";

    private final BuildSpec build;
    private final FailedTests failed;

    public ImpactSelector(BuildSpec build, FailedTests failed) {
        this.build = build;
        this.failed = failed;
    }

    @Override
    public boolean isOn() {
        return build.recordsImpact();
    }

    /** Only an execution of which something is left out is partial, and {@link #narrow} marks it so. */
    @Override
    public boolean isPartial() {
        return false;
    }

    @Override
    public void narrow(TestSpec spec, Choice choice) {
        if (!build.narrowsToImpact()) {
            return;
        }
        choice.whyRealRun = Optional.of("rune.impacted asks for a real run");
        Inventory found = choice.found;
        List<String> classes = topLevel(found.groups.stream().flatMap(List::stream));
        if (classes.isEmpty()) {
            return;
        }
        Impact impact = found.impact;
        Set<String> red = failed.classes(spec.module.key, spec.key).stream()
                .map(name -> classes.contains(name) ? name : Impact.CLASSLESS)
                .collect(toSet());
        String obstacle = obstacle(impact, red);
        if (!obstacle.isEmpty() && build.request.pass == Request.Pass.QUICK && found.tests == null) {
            // Running all of them now would run them twice.
            choice.isPutOff = true;
            choice.isPartial = true;
            choice.skip(PUT_OFF + " (" + obstacle + ")");
            return;
        }
        if (!obstacle.isEmpty()) {
            choice.notices.add(spec.execution.label + " runs in full: " + obstacle + " (rune.impacted).");
            return;
        }
        Map<String, String> reasons = new HashMap<>();
        classes.forEach(name -> whyRuns(name, impact, red).ifPresent(why -> reasons.put(name, why)));
        choice.keepGroups(
                group -> topLevel(group.stream()).stream().anyMatch(reasons::containsKey),
                "no change impacts its tests");
        choice.order = topLevel(
                found.groups.stream().filter(group -> !choice.isLeftOut(group)).flatMap(List::stream));
        choice.order.sort(soonestToFail(impact, red));
        for (String name : choice.order) {
            choice.reasons.put(name, reasons.getOrDefault(name, "it must run with a class that is impacted"));
        }
        int leftOut = classes.size() - choice.order.size();
        choice.isPartial |= leftOut > 0;
        choice.notices.add(String.format(
                Locale.ROOT,
                "%s: %,d of %,d test classes impacted, %,d left out (rune.impacted).",
                spec.execution.label,
                choice.order.size(),
                classes.size(),
                leftOut));
    }

    /** Tests without a class can't be chosen by themselves, so whatever would choose them runs the whole execution. */
    private static String obstacle(Impact impact, Set<String> red) {
        boolean anyClassless = impact.recorded.containsKey(Impact.CLASSLESS) || red.contains(Impact.CLASSLESS);
        return impact.obstacle.isEmpty() && anyClassless
                ? whyRuns(Impact.CLASSLESS, impact, red).orElse("")
                : impact.obstacle;
    }

    private static Optional<String> whyRuns(String name, Impact impact, Set<String> red) {
        Impact.OfClass recorded = impact.recorded.get(name);
        if (red.contains(name)) {
            return Optional.of("it failed last time");
        }
        if (recorded == null) {
            return Optional.of("it is new, or has no recorded pass");
        }
        return Optional.of(Input.firstChanges(recorded.changes)).filter(text -> !text.isEmpty());
    }

    /** What failed goes first, then what is new or near a change. Among equals the quickest class is first. */
    private static Comparator<String> soonestToFail(Impact impact, Set<String> red) {
        Impact.OfClass fresh = new Impact.OfClass(List.of(), true, 0);
        return Comparator.<String, Boolean>comparing(name -> !red.contains(name))
                .thenComparing(name -> !impact.recorded.getOrDefault(name, fresh).isNear)
                .thenComparingLong(name -> impact.recorded.getOrDefault(name, fresh).millis);
    }

    private static List<String> topLevel(Stream<String> classes) {
        return classes.map(TestCase::topLevel).distinct().collect(toCollection(ArrayList::new));
    }
}
