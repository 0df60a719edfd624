package dev.rune.reactor.overlap;

import dev.rune.maven.Phases;
import dev.rune.schedule.StepKind;
import org.jspecify.annotations.Nullable;

/** Turns the roles of one module's goals, taken in order, into what each step waits for. */
final class StepRules {
    private boolean afterTests;
    private boolean afterPutOff;
    private boolean afterLate;
    private boolean afterPackaging;

    /** True once the module has a step that may still be open when the next one starts. */
    boolean isAfterTests() {
        return afterTests;
    }

    StepKind next(GoalRole role, @Nullable String phase) {
        StepKind kind = kind(role, Phases.isIntegration(phase));
        boolean putOff = kind == StepKind.LATE || kind == StepKind.PUBLISH;
        if (putOff && role != GoalRole.IDLE && role != GoalRole.CHECK_OF_JARS) {
            afterTests = true;
            afterPutOff = true;
            afterLate |= role != GoalRole.REPORT && role != GoalRole.CHECK;
            afterPackaging |= role == GoalRole.PACKAGE;
        }
        afterTests |= role == GoalRole.TEST || role == GoalRole.WAITING_TEST;
        afterLate |= role == GoalRole.WAITING_TEST;
        return kind;
    }

    private StepKind kind(GoalRole role, boolean inIntegrationSpan) {
        switch (role) {
            case PREPARE:
                return earlyUnless(afterTests || inIntegrationSpan);
            case PACKAGE:
                return inIntegrationSpan ? StepKind.BARRIER : StepKind.LATE;
            case SAFE:
                return afterPackaging && !inIntegrationSpan
                        ? StepKind.LATE
                        : earlyUnless(afterLate || inIntegrationSpan);
            case TEST:
                return earlyUnless(afterPutOff || inIntegrationSpan);
            case CHECK:
            case IDLE:
                return afterTests || inIntegrationSpan ? StepKind.LATE : StepKind.EARLY;
            case CHECK_OF_JARS:
            case REPORT:
            case LATE:
                return StepKind.LATE;
            case PUBLISH:
                return StepKind.PUBLISH;
            case AGGREGATOR:
                return StepKind.EXCLUSIVE;
            default:
                return StepKind.BARRIER;
        }
    }

    private static StepKind earlyUnless(boolean mustWait) {
        return mustWait ? StepKind.BARRIER : StepKind.EARLY;
    }
}
