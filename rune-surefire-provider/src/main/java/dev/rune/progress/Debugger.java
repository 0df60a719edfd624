package dev.rune.progress;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a person is debugging a JVM, in which case no deadline may end it. */
public final class Debugger {
    private static final Pattern AGENT = Pattern.compile("(-agentlib:jdwp=|-Xrunjdwp:)\\S*");

    private Debugger() {}

    /** True if the options wait for or connect to a debugger. Some projects always listen for one, so that does not count. */
    public static boolean awaitedBy(String jvmOptions) {
        Matcher agent = AGENT.matcher(jvmOptions);
        return agent.find()
                && !(agent.group().contains("suspend=n") && agent.group().contains("server=y"));
    }
}
