package dev.rune.reactor;

/** What a goal does, as far as running it beside tests is concerned. */
enum GoalRole {
    /** Writes what its own module's tests read, or reads what they may write. Safe beside other modules' tests. */
    PREPARE,
    /** Only judges sources, classes or dependencies. Safe beside other modules' tests, and safe to put off. */
    CHECK,
    /** Makes an artifact from compiled classes or sources. Later modules can often do without it. */
    PACKAGE,
    /** May run beside any tests: the user says so, or it packages what tests that run side by side need. */
    SAFE,
    /** A check that must see the jars of other modules. It is put off, and nothing waits for it. */
    CHECK_OF_JARS,
    /** Makes an artifact from any files, the tests' results too. It never runs ahead of them. */
    ASSEMBLE,
    /** Surefire, with tests to run. */
    TEST,
    /** Failsafe outside its phase, where packaging must not overtake it. */
    WAITING_TEST,
    /** Reads the tests' results, and nothing needs what it writes. Packaging may overtake it. */
    REPORT,
    /** Belongs to integration tests. Later modules need nothing from it. */
    LATE,
    /** Installs or deploys. */
    PUBLISH,
    /** Is skipped, and so does nothing. */
    IDLE,
    /** Works on the whole reactor. */
    AGGREGATOR,
    UNKNOWN
}
