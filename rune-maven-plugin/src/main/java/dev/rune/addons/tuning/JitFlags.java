package dev.rune.addons.tuning;

import java.util.regex.Pattern;

/** Tells from a JVM's options whether the user has set up the JIT compiler. */
public final class JitFlags {
    /** Matches the JIT compiler's options, and files of options too, since those may hold any option. */
    private static final Pattern USER_CHOICE = Pattern.compile(
            "(^|[\\s\"'])(-XX:[+-]?(Tier|CICompilerCount|BackgroundCompilation|Compil(ationMode|eThreshold"
                    + "|erDirectives)|\\w*JVMCI|Flags=|VMOptionsFile=)|-X(int|comp|mixed|batch)\\b|@[^{])");

    private JitFlags() {}

    public static boolean userHasChosen(String userOptions) {
        return USER_CHOICE.matcher(userOptions).find();
    }
}
