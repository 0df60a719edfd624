package dev.rune.tuning;

import java.util.regex.Pattern;

/** Tells where the JIT compiler is better left as it is. */
public final class JitOptions {
    /** On more cores than this, the C2 compilers of Maven and of its tools have idle ones to themselves. */
    private static final int FEW_CORES = 4;

    /** Matches the JIT compiler's options, and files of options too, since those may hold any option. */
    private static final Pattern USER_CHOICE = Pattern.compile(
            "(^|[\\s\"'>]|-J)(-XX:[+-]?(Tier|CICompilerCount|BackgroundCompilation|Compil(ationMode|eThreshold"
                    + "|erDirectives)|\\w*JVMCI|Flags=|VMOptionsFile=)|-X(int|comp|mixed|batch)\\b|@[^{])");

    private JitOptions() {}

    public static boolean userHasChosen(String options) {
        return USER_CHOICE.matcher(options).find();
    }

    public static boolean coresAreFew() {
        return Runtime.getRuntime().availableProcessors() <= FEW_CORES;
    }

    /** True for the kinds of option that tuning adds. They change no result, and are known only once the classes have been read. */
    public static boolean isHint(String option) {
        return option.startsWith("-XX:CompileCommand") || option.startsWith("-XX:Tier");
    }
}
