package dev.rune.maven.surefire;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adapts the options of JaCoCo's agent for JVMs that stock Maven would not have started. */
public final class ProjectsJacoco {
    private static final Pattern AGENT =
            Pattern.compile("(-javaagent:(?:(?!-javaagent:)[^=])*?jacoco[^=/\\\\]*\\.jar)=?");

    private ProjectsJacoco() {}

    /** True if each JVM replaces the data of those before it. */
    static boolean overwrites(SurefireSettings settings) {
        return settings.argLine().matches("(?s).*[=,.]append=false.*")
                || settings.configuration
                        .text("systemPropertyVariables", "jacoco-agent.append")
                        .equals("false");
    }

    /** Adapts an argLine so that a replay records no coverage, and any other JVM appends to the data. */
    public static String inFurtherJvm(String argLine, boolean replay) {
        return replay ? silenced(argLine) : appending(argLine);
    }

    /** Makes JaCoCo keep the data of earlier JVMs. The property does so for classes that were instrumented offline. */
    static String appending(String argLine) {
        return argLine.replaceAll("(?<=[=,])append=false", "append=true") + " -Djacoco-agent.append=true";
    }

    static String silenced(String argLine) {
        String withoutOutput =
                appending(argLine).replaceAll("(?<=\\.jar=|,)output=(file|tcpserver|tcpclient)", "output=none");
        return AGENT.matcher(withoutOutput)
                        .replaceAll(agent -> Matcher.quoteReplacement(
                                agent.group(1) + "=output=none" + (agent.group().endsWith("=") ? "," : "")))
                + " -Djacoco-agent.output=none";
    }
}
