package dev.rune.run.workload;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.Job;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.retry.PolluterSearch;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A test that failed after other classes. It has passed in a JVM without them, or has not been tried in one. */
public final class Victim {
    public final TestResult result;
    private final List<TestCase> ranBefore;

    private final Set<String> culprits;

    /** The culprits have ended earlier JVMs, and are left out of replays. */
    Victim(TestResult result, List<TestCase> ranBefore, Set<String> culprits) {
        this.culprits = culprits;
        this.result = result;
        this.ranBefore = ranBefore;
    }

    /**
     * Returns the least that makes the test fail when it runs first, or nothing if that was not reproduced.
     *
     * @param freshJvm runs a job in a new JVM, or does nothing if time is up
     */
    public List<TestCase> findPolluters(Consumer<Job> freshJvm) {
        PolluterSearch.Replayer<TestCase> replayer = suspects -> {
            Replay replay = new Replay(suspects, result, culprits);
            freshJvm.accept(replay);
            return replay.victimFailed();
        };
        boolean failsAlone =
                result.status().isRed() && replayer.failsAfter(List.of()).orElse(true);
        return failsAlone ? List.of() : PolluterSearch.among(suspects(), replayer);
    }

    public boolean hasSuspects() {
        return !suspects().isEmpty();
    }

    /** Returns the classes that ran earlier, and the other methods of the victim's class if the victim is still red. */
    private List<TestCase> suspects() {
        TestCase victim = result.test;
        String own = victim.address.owner;
        Stream<TestCase> classes = ranBefore.stream()
                .map(test -> test.address.owner)
                .distinct()
                .filter(owner -> !owner.isEmpty() && !owner.equals(own))
                .map(TestCase::wholeClass);
        Stream<TestCase> neighbours = ranBefore.stream()
                .filter(test ->
                        result.status().isRed() && test.address.owner.equals(own) && !test.address.isContainer())
                .filter(test -> !victim.address.isContainer()
                        && !(test.className.equals(victim.className) && test.method.equals(victim.method)));
        return Stream.concat(classes, neighbours).collect(toList());
    }
}
