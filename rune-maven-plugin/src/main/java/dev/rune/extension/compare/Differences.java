package dev.rune.extension.compare;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** What builds with Rune give that stock builds don't, apart from what changes between builds of one kind. */
final class Differences {
    /** What most of Rune's builds have otherwise than all stock builds, each in a line. */
    final List<String> real = new ArrayList<>();

    /** What only a few of Rune's builds have. That is a flaky test, or a race that an option has brought. */
    final List<String> rare = new ArrayList<>();

    /** What differs between stock builds too. */
    final List<String> unsteady = new ArrayList<>();

    private final int builds;

    /** True if something differs in exactly half of Rune's builds. */
    private boolean isTied;

    Differences(List<Build> stock, List<Build> rune) {
        builds = rune.size();
        List<TestOutcomes> stockTests = stock.stream().map(build -> build.tests).collect(toList());
        List<Function<Build, Map<String, Observed>>> aspects = List.of(
                build -> Map.of("The build", Observed.of(build.succeeded ? "passed" : "failed")),
                build -> build.tests.facts(stockTests),
                build -> build.entries);
        for (Function<Build, Map<String, Observed>> aspect : aspects) {
            compare(
                    stock.stream().map(aspect).collect(toList()),
                    rune.stream().map(aspect).collect(toList()));
        }
    }

    /** True unless further builds could tell chance from a real difference. One build alone never can. */
    boolean areSettled() {
        return !isTied && (real.isEmpty() || builds > 1);
    }

    private void compare(List<Map<String, Observed>> stock, List<Map<String, Observed>> rune) {
        Set<String> names = new TreeSet<>();
        Stream.concat(stock.stream(), rune.stream()).forEach(facts -> names.addAll(facts.keySet()));
        for (String name : names) {
            List<Observed> expected = factsOf(name, stock);
            List<Observed> actual = factsOf(name, rune);
            List<Observed> others =
                    actual.stream().filter(fact -> fact.contradicts(expected)).collect(toList());
            isTied |= 2 * others.size() == builds;
            if (2 * others.size() > builds) {
                real.add(name + ": " + states(expected) + " under stock Maven, and " + states(others) + " under Rune");
            } else if (!others.isEmpty()) {
                rare.add(name + ": " + states(expected) + " under stock Maven, but " + states(others)
                        + " in one of Rune's builds");
            } else if (!Observed.areAlike(expected)) {
                unsteady.add(name);
            }
        }
    }

    private static List<Observed> factsOf(String name, List<Map<String, Observed>> builds) {
        return builds.stream()
                .map(facts -> facts.getOrDefault(name, Observed.ABSENT))
                .collect(toList());
    }

    private static String states(List<Observed> facts) {
        return facts.stream().map(fact -> fact.state).distinct().collect(joining(" or "));
    }
}
