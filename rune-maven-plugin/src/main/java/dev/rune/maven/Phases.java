package dev.rune.maven;

import org.jspecify.annotations.Nullable;

/** Maven's lifecycle phases. A goal that is named on the command line has none. */
public final class Phases {
    private static final String OF_A_BUILD =
            "((before|after):)?(validate|initialize|(generate|process)-.+|(test-)?compile"
                    + "|(unit-)?test|(prepare-)?package|(pre-|post-)?integration-test|verify|install|deploy|all)(\\[.*])?";

    private Phases() {}

    /** True if an execution's phase is not a real phase, which turns it off. Null means the goal's default phase. */
    public static boolean isUnbound(@Nullable String phase) {
        return phase != null && !phase.matches(OF_A_BUILD);
    }

    /** True for the phases from {@code pre-} to {@code post-integration-test}, which all count as running tests. */
    public static boolean isIntegration(@Nullable String phase) {
        return phase != null && phase.contains("integration-test");
    }
}
