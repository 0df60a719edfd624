package dev.rune.spec;

import dev.rune.option.OptionValues;
import dev.rune.report.Execution;
import java.util.Set;

/** One execution of tests in one module. It is read when the execution is due, since earlier goals can change it. */
public final class TestSpec {
    /** What sets an execution apart from a plain one of Surefire. */
    public enum Trait {
        FAILSAFE,
        /** The execution's tests are of a kind that Rune runs without Surefire. */
        OWN_KIND,
        /** The execution measures speed, so it runs after the build, alone and with nothing added to its JVMs. */
        BENCHMARK,
        DEBUGGED,
        /** Surefire's own parameters, such as {@code -Dtest}, leave out some of the execution's usual tests. */
        FILTERED,
        FAILS_WITHOUT_TESTS,
        /** The execution's module must run all its tests in one shard. */
        KEPT_WHOLE,
        /** The execution has no test classes, so {@code rune.explain} says nothing of it. */
        WITHOUT_CLASSES
    }

    public final ModuleSpec module;

    public final OptionValues options;

    /** The execution's name in history, such as {@code surefire@default-test}. */
    public final String key;

    /** The execution as reporters know it. */
    public final Execution execution;

    /** Describes Surefire's parameters that choose among tests. All shards must have the same. */
    public final String filters;

    private final Set<Trait> traits;

    public TestSpec(ModuleSpec module, String key, Execution execution, String filters, Set<Trait> traits) {
        this.module = module;
        this.key = key;
        this.execution = execution;
        this.filters = filters;
        this.traits = traits;
        options = module.options;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
