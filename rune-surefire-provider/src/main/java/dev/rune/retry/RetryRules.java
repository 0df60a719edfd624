package dev.rune.retry;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import java.util.function.Predicate;

/** Says which failures run again and where, for {@code rune.retries} or for Surefire's {@code rerunFailingTestsCount}. */
public final class RetryRules {
    public static final RetryRules NONE = own(0, false, className -> false);

    final int allowed;
    final boolean surefires;
    final boolean freshJvms;
    final Predicate<Address> retried;
    final Predicate<TestCase> recoverable;
    final Predicate<String> sharesState;

    private RetryRules(
            int allowed,
            boolean surefires,
            boolean freshJvms,
            Predicate<Address> retried,
            Predicate<TestCase> recoverable,
            Predicate<String> sharesState) {
        this.allowed = allowed;
        this.surefires = surefires;
        this.freshJvms = freshJvms;
        this.retried = retried;
        this.recoverable = recoverable;
        this.sharesState = sharesState;
    }

    /**
     * The rules of {@code rune.retries}.
     *
     * @param freshJvms whether another JVM can be started
     * @param sharesState tells the top-level classes whose tests may leave each other state
     */
    public static RetryRules own(int allowed, boolean freshJvms, Predicate<String> sharesState) {
        return new RetryRules(allowed, false, freshJvms, test -> true, container -> true, sharesState);
    }

    /**
     * Surefire reruns in the same JVM. Its providers for TestNG and JUnit 3 rerun nothing, and those for JUnit 4 no class
     * whose set-up failed. On the JUnit Platform it reruns from 3.0.0-M4 on, and lets a class recover from 3.5.5 on.
     *
     * @param isAtLeast takes a version of Surefire
     */
    public static RetryRules surefires(int count, Predicate<String> isAtLeast, boolean hasJUnit4) {
        boolean onPlatform = isAtLeast.test("3.0.0-M4");
        boolean classesRecover = isAtLeast.test("3.5.5");
        return new RetryRules(
                count,
                true,
                false,
                test -> test.isOnPlatform() ? onPlatform : hasJUnit4 && test.kind == Address.Kind.TEST,
                container -> classesRecover && container.standsForClass(),
                className -> false);
    }

    public boolean areSurefires() {
        return surefires;
    }
}
