package dev.rune.option;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits and quotes the arguments of a command line. */
public final class Arguments {
    /** The variables from which every JVM takes options. */
    public static final List<String> JVM_VARIABLES =
            Collections.unmodifiableList(Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

    private static final Pattern ARGUMENT = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"']+)+");

    private Arguments() {}

    /** Splits at spaces outside quotes, as Surefire and the JVM do. */
    public static List<String> split(String line) {
        List<String> arguments = new ArrayList<>();
        for (Matcher next = ARGUMENT.matcher(line); next.find(); ) {
            arguments.add(next.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
        }
        return arguments;
    }

    /** Quotes one argument. Surefire and the JVM know no escapes here, so a double quote is put in single quotes. */
    public static String quoted(String argument) {
        return "\"" + argument.replace("\"", "\"'\"'\"") + "\"";
    }
}
