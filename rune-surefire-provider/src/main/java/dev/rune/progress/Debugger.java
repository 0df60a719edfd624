package dev.rune.progress;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a person is debugging a JVM, who must not be cut off by a deadline. */
public final class Debugger {
    private static final Pattern AGENT = Pattern.compile("(-agentlib:jdwp=|-Xrunjdwp:)\\S*");

    private Debugger() {}

    /** An agent that only listens is no sign, as some projects always have one. */
    public static boolean awaitedBy(String jvmOptions) {
        Matcher agent = AGENT.matcher(jvmOptions);
        return agent.find()
                && !(agent.group().contains("suspend=n") && agent.group().contains("server=y"));
    }
}
