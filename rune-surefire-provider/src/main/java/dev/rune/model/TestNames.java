package dev.rune.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart the names of tests whose framework gives no method. A name may be a sentence, with brackets of any kind. */
public final class TestNames {
    /** JUnitParams names a row {@code adds(1, 2) [0]}. */
    private static final Pattern ARGUMENTS_THEN_NUMBER =
            Pattern.compile("(\\p{javaJavaIdentifierPart}+)\\(.*\\) \\[\\d+]", Pattern.DOTALL);

    /** Surefire's reports have {@code adds(int)[1]} or {@code adds{int}[1]} for Jupiter, and {@code adds[1, 2](3)} for TestNG. */
    private static final Pattern REPORTED = Pattern.compile(
            "([^\\[]*\\S)[({][\\w$.,\\[\\] ]*[)}](\\[\\d+])*|([^\\[]+)\\[.*]\\(\\d+\\)", Pattern.DOTALL);

    private TestNames() {}

    /** The name without its row, which is in square brackets at its end with no space before them. */
    public static String withoutRow(String name) {
        if (!name.endsWith("]")) {
            return name;
        }
        Matcher numbered = ARGUMENTS_THEN_NUMBER.matcher(name);
        if (numbered.matches()) {
            return numbered.group(1);
        }
        int start = startOfRows(name);
        return start <= 0 || Character.isWhitespace(name.charAt(start - 1)) ? name : name.substring(0, start);
    }

    /** The method of a name in a report that Surefire wrote. */
    public static String methodInReport(String name) {
        Matcher reported = REPORTED.matcher(name);
        return reported.matches() ? reported.group(reported.group(1) != null ? 1 : 3) : withoutRow(name);
    }

    /** True if the name has a row with a digit in it, which may be the row's position. */
    public static boolean hasNumberedRow(String name) {
        return name.substring(withoutRow(name).length()).chars().anyMatch(Character::isDigit);
    }

    /** Finds where the row starts in a name. Unpaired brackets belong to the row's text, so then the first one counts. */
    private static int startOfRows(String name) {
        int depth = 0;
        int start = -1;
        for (int i = 0; i < name.length() && depth >= 0; i++) {
            char next = name.charAt(i);
            if (next == '[' && depth == 0 && (i == 0 || name.charAt(i - 1) != ']')) {
                start = i;
            }
            depth += next == '[' ? 1 : next == ']' ? -1 : 0;
        }
        return depth == 0 ? start : name.indexOf('[');
    }
}
