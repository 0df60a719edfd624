package dev.rune.jit;

import java.util.regex.Pattern;

/** The signs that the user has set up the JIT compiler themselves. */
public final class JitFlags {
    /** Files of options count too, since they may hold any of the others. */
    private static final Pattern USER_CHOICE = Pattern.compile(
            "(^|[\\s\"'])(-XX:[+-]?(Tier|CICompilerCount|BackgroundCompilation|Compil(ationMode|eThreshold"
                    + "|erDirectives)|\\w*JVMCI|Flags=|VMOptionsFile=)|-X(int|comp|mixed|batch)\\b|@[^{])");

    private JitFlags() {}

    public static boolean userHasChosen(String userOptions) {
        return USER_CHOICE.matcher(userOptions).find();
    }
}
