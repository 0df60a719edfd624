package dev.rune.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final TestCase CLASS = node("A", Address.Kind.CONTAINER);
    private static final TestCase FIRST = node("A/first", Address.Kind.TEST);
    private static final TestCase SECOND = node("A/second", Address.Kind.TEST);

    @Test
    void aClassIsChargedOnlyTheTimeOutsideItsTests() {
        Activities activities = new Activities();
        activities.stepStarted(CLASS, 0);
        activities.testStarted(FIRST, ReportName.of("A", "first"), 90);

        assertThat(activities.overdue(100, 150)).isEmpty();
        assertThat(activities.overdue(100, 190))
                .extracting(activity -> activity.test)
                .containsExactly(FIRST);
        activities.finished(FIRST, 195);
        assertThat(activities.overdue(100, 290)).isEmpty();
        assertThat(activities.overdue(100, 295))
                .extracting(activity -> activity.test)
                .containsExactly(CLASS);
    }

    @Test
    void aCulpritThatCannotBeLeftOutEndsItsClassInsteadOfLooping() {
        Plan plan = new Plan();
        plan.add(List.of(FIRST, SECOND));

        plan.blame(FIRST.address);
        assertThat(plan.rest().wanted).containsEntry("A", Set.of("A/second"));
        plan.blame(FIRST.address);
        assertThat(plan.rest()).isNull();
        assertThat(plan.notStarted(List.of(FIRST))).containsExactly(SECOND);
    }

    @Test
    void onlyADebuggerThatTheJvmWaitsForTurnsDeadlinesOff() {
        assertThat(Debugger.awaitedBy("-ea -agentlib:jdwp=transport=dt_socket,server=y,address=5005"))
                .isTrue();
        assertThat(Debugger.awaitedBy("-Xrunjdwp:transport=dt_socket,server=y,suspend=n,address=8001"))
                .isFalse();
    }

    private static TestCase node(String selector, Address.Kind kind) {
        return new TestCase(selector, "A", "A", selector, new Address("A", selector, 0, kind));
    }
}
