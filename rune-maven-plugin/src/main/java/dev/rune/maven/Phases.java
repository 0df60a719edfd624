package dev.rune.maven;

import org.jspecify.annotations.Nullable;

/** Maven's lifecycle phases. A goal that is named on the command line has none. */
public final class Phases {
    private static final String OF_A_BUILD =
            "((before|after):)?(validate|initialize|(generate|process)-.+|(test-)?compile"
                    + "|(unit-)?test|(prepare-)?package|(pre-|post-)?integration-test|verify|install|deploy|all)(\\[.*])?";

    private Phases() {}

    /** Takes an execution's phase in a POM. Null is the goal's default, and any word that is no phase turns it off. */
    public static boolean isUnbound(@Nullable String phase) {
        return phase != null && !phase.matches(OF_A_BUILD);
    }

    /** The whole span from {@code pre-} to {@code post-integration-test} counts as running tests. */
    public static boolean isIntegration(@Nullable String phase) {
        return phase != null && phase.contains("integration-test");
    }
}
