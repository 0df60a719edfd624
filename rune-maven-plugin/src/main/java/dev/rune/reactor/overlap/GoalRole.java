package dev.rune.reactor.overlap;

/** What a goal does, as far as running it beside tests is concerned. */
public enum GoalRole {
    /** The goal writes what its module's tests read, or reads what they may write. It is safe beside other modules' tests. */
    PREPARE,
    /** The goal only judges sources, classes or dependencies. It is safe beside other modules' tests, and to put off. */
    CHECK,
    /** The goal makes an artifact from compiled classes or sources. Later modules can often do without it. */
    PACKAGE,
    /** The goal may run beside any tests: the user says so, or it packages what tests that run side by side need. */
    SAFE,
    /** The goal is a check that must see the jars of other modules. It is put off, and nothing waits for it. */
    CHECK_OF_JARS,
    /** The goal makes an artifact from any files, even the tests' results, so it never runs ahead of the tests. */
    ASSEMBLE,
    /** The goal is Surefire's, and has tests to run. */
    TEST,
    /** The goal is Failsafe's, outside its usual phase, and packaging must not overtake it. */
    WAITING_TEST,
    /** The goal reads the tests' results, and nothing needs what it writes. Packaging may overtake it. */
    REPORT,
    /** The goal belongs to integration tests. Later modules need nothing from it. */
    LATE,
    /** The goal installs or deploys. */
    PUBLISH,
    /** The goal is skipped, and so does nothing. */
    IDLE,
    /** The goal works on the whole reactor, or for another reason must run alone. */
    AGGREGATOR,
    UNKNOWN
}
