package dev.rune.option;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads an option's trimmed text. Empty text is the absence of a value. */
interface ValueType<T> {
    ValueType<Boolean> FLAG = text -> {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(text);
        }
        String nearest = Spelling.nearest(text, Arrays.asList("true", "false"));
        throw new IllegalArgumentException("it must be true or false. Did you mean " + nearest + "?");
    };

    ValueType<Optional<Path>> PATH = text -> {
        // Maven turns a bare -Dname into "true".
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("it needs a path.");
        }
        try {
            boolean inHome = text.equals("~") || text.startsWith("~/");
            String path = inHome ? System.getProperty("user.home") + text.substring(1) : text;
            return path.isEmpty() ? Optional.empty() : Optional.of(Paths.get(path));
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("that is no path: " + e.getReason() + ".", e);
        }
    };

    ValueType<Set<String>> GOALS = text -> {
        Set<String> goals =
                new LinkedHashSet<>(Arrays.asList(text.toLowerCase(Locale.ROOT).split("[,\\s]+", -1)));
        goals.remove("");
        for (String goal : goals) {
            if (!goal.matches("([^:]+:)?[^:]+:[^:]+")) {
                throw new IllegalArgumentException("'" + goal + "' is not of the form plugin:goal, as in antrun:run.");
            }
        }
        return goals;
    };

    /** Throws IllegalArgumentException, with a message that completes "it is X, but". */
    T parse(String text);
}
