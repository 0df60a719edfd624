package dev.rune.provider.platform;

import dev.rune.model.Selectors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a test's names from its unique id, which unlike Jupiter's own names has all classes and rows in every version. */
final class JupiterIds {
    private static final String ENGINE = "[engine:junit-jupiter]/";
    private static final Pattern CLASS = Pattern.compile("\\[(?:fq-)?(nested-)?class(?:-template)?:([^/]*)]");
    private static final Pattern METHOD =
            Pattern.compile("\\[(?:method|test-template|test-factory):([^/]*)\\([^/]*\\)]");
    private static final Pattern ROW = Pattern.compile("\\[[\\w-]+:#(\\d+)]");
    private static final Pattern ROW_OF_CLASS = Pattern.compile("/\\[class-template-invocation:#\\d+]");

    private JupiterIds() {}

    /** True for the id of a node under Jupiter's engine, and false for the engine itself. */
    static boolean isOwn(String id) {
        return id.contains(ENGINE);
    }

    /** A nested class is named after the class that runs it, which may have inherited it. */
    static String className(String id) {
        StringBuilder name = new StringBuilder();
        for (Matcher type = CLASS.matcher(ownPart(id)); type.find(); ) {
            String given = decoded(type.group(2));
            name.append(type.group(1) == null ? given : "$" + given.substring(given.lastIndexOf('$') + 1));
        }
        return name.toString();
    }

    /** Returns the method's name, or an empty text for a class. */
    static String method(String id) {
        Matcher method = METHOD.matcher(ownPart(id));
        return method.find() ? decoded(method.group(1)) : "";
    }

    /** Returns the row numbers, outermost first, as in {@code [2][1]}. */
    static String rows(String id) {
        StringBuilder rows = new StringBuilder();
        for (Matcher row = ROW.matcher(ownPart(id)); row.find(); ) {
            rows.append('[').append(row.group(1)).append(']');
        }
        return rows.toString();
    }

    /** Removes the rows of parameterized classes from an id, which gives the id that discovery knows. */
    static String withoutRowsOfClasses(String id) {
        return ROW_OF_CLASS.matcher(id).replaceAll("");
    }

    private static String ownPart(String id) {
        return id.substring(id.lastIndexOf(ENGINE) + ENGINE.length());
    }

    private static String decoded(String value) {
        return value.indexOf('%') < 0 ? value : Selectors.parts(value).get(0);
    }
}
