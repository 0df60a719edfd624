package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Parses an option's trimmed text. Empty text means that the option has no value. */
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

    ValueType<Optional<Path>> PATH_OR_NONE =
            text -> text.matches("(?i)none|false") ? Optional.empty() : PATH.parse(text);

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

    ValueType<Optional<Boolean>> OPTIONAL_FLAG =
            text -> text.isEmpty() ? Optional.empty() : Optional.of(FLAG.parse(text));

    ValueType<Optional<Integer>> OPTIONAL_COUNT =
            text -> text.isEmpty() ? Optional.empty() : Optional.of(count(0).parse(text));

    /** Parses a number, or a multiple of the CPUs such as 1.5C, as Maven's -T does. */
    ValueType<Optional<Integer>> JOBS = text -> {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        boolean perCpu = text.matches("(\\d{1,3}|\\d{0,3}\\.\\d{1,9})[cC]");
        double number = perCpu || text.matches("\\d{1,4}") ? Double.parseDouble(text.replaceFirst("[cC]", "")) : 0;
        if (number == 0) {
            throw new IllegalArgumentException(
                    "it must be a whole number from 1 to 9999, or a multiple of the CPUs such as 1.5C.");
        }
        return Optional.of(
                Math.max(1, (int) (perCpu ? number * Runtime.getRuntime().availableProcessors() : number)));
    };

    ValueType<String> NAME = text -> {
        if (text.equalsIgnoreCase("true")) {
            throw new IllegalArgumentException("it needs a name.");
        }
        return text.equalsIgnoreCase("none") ? "" : text.toLowerCase(Locale.ROOT);
    };

    ValueType<String> TEXT = text -> {
        if (text.equals("true")) {
            throw new IllegalArgumentException("it needs a part of a test's name, such as CartTest#adds.");
        }
        return text;
    };

    /** Parses a git revision. The result is empty if the option is off. */
    ValueType<String> BASE = text -> {
        if (text.startsWith("-")) {
            throw new IllegalArgumentException("it must be a git revision, such as origin/main.");
        }
        return text.equalsIgnoreCase(Option.BARE) ? Option.BARE : text.matches("(?i)false|off|none") ? "" : text;
    };

    ValueType<Optional<Shard>> SHARD =
            text -> text.matches("(?i)|false|off|none") ? Optional.empty() : Optional.of(Shard.parse(text));

    /** Splits a list at commas and line breaks, but not at spaces, which paths may contain. */
    ValueType<List<String>> ITEMS = text -> {
        if (text.equalsIgnoreCase("true")) {
            throw new IllegalArgumentException("it needs a list, separated by commas.");
        }
        return Arrays.stream(text.split("[,\\r\\n]"))
                .map(String::trim)
                .filter(item -> !item.isEmpty())
                .collect(toList());
    };

    ValueType<List<String>> CLASSES = text -> {
        List<String> names = ITEMS.parse(text.replaceAll("\\s+", ","));
        for (String name : names) {
            if (!name.matches("[\\p{javaJavaIdentifierPart}.]+")) {
                throw new IllegalArgumentException("'" + name + "' is not a class's name, such as shop.Database.");
            }
        }
        return names;
    };

    ValueType<List<String>> WORDS = text -> {
        if (text.replaceAll("\"[^\"]*\"|'[^']*'", "").matches("(?s).*[\"'].*")) {
            throw new IllegalArgumentException("a quote in it is never closed.");
        }
        return Arguments.split(text);
    };

    ValueType<Optional<BigDecimal>> PERCENT = text -> {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        String number = text.replaceFirst(" *%$", "");
        if (!number.matches("\\d{1,2}(\\.\\d{1,9})?|100(\\.0{1,9})?")) {
            throw new IllegalArgumentException("it must be a percentage from 0 to 100, such as 80 or 92.5.");
        }
        return Optional.of(new BigDecimal(number));
    };

    ValueType<String> REGEX = text -> {
        try {
            return Pattern.compile(text).pattern();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("that is no regular expression: " + e.getDescription() + ".", e);
        }
    };

    /** Parses a size such as 500m into bytes. */
    ValueType<Long> SIZE = text -> {
        Matcher size = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) *([kmgt]?)(?:i?b)?")
                .matcher(text.toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("it must be a size, such as 500m or 5g.");
        }
        int unit = size.group(2).isEmpty() ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, unit));
    };

    ValueType<Optional<URI>> URL = text -> {
        if (text.isEmpty() || text.matches("(?i)none|false")) {
            return Optional.empty();
        }
        if (text.matches("(?s)[^/]*//[^/]*@.*")) {
            throw new IllegalArgumentException(
                    "credentials belong in settings.xml, in a server whose id is rune-cache.");
        }
        try {
            URI url = new URI(text);
            if (text.matches("(?i)https?://[^/?#]+[^?#]*")) {
                return Optional.of(url);
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("that is no URL: " + e.getReason() + ".", e);
        }
        throw new IllegalArgumentException("it must be an http or https URL, with no query.");
    };

    /** Parses a duration into milliseconds. The result is 0 if there is none. */
    ValueType<Long> DURATION = text -> {
        String compact = text.toLowerCase(Locale.ROOT).replace(" ", "");
        if (compact.isEmpty() || compact.equals("none")) {
            return 0L;
        }
        String number = "\\d{1,9}(?:\\.\\d{1,9})?";
        Matcher parts = Pattern.compile(String.format("(?:(%s)h)?(?:(%1$s)m)?(?:(%1$s)s)?(?:(%1$s)ms)?", number))
                .matcher(compact.matches(number) ? compact + "s" : compact);
        if (!parts.matches()) {
            throw new IllegalArgumentException("it must be a duration, such as 500ms, 30s, 10m or 1h30m.");
        }
        long[] units = {3_600_000, 60_000, 1000, 1};
        double millis = 0;
        for (int i = 0; i < units.length; i++) {
            millis += parts.group(i + 1) == null ? 0 : Double.parseDouble(parts.group(i + 1)) * units[i];
        }
        return millis == 0 ? 0 : Math.max(1, Math.round(millis));
    };

    static ValueType<Integer> count(int least) {
        return text -> {
            if (!text.matches("\\d{1,6}") || Integer.parseInt(text) < least) {
                throw new IllegalArgumentException("it must be a whole number from " + least + " to 999999.");
            }
            return Integer.parseInt(text);
        };
    }

    static <E extends Enum<E>> ValueType<E> oneOf(Class<E> type) {
        List<String> words = Arrays.stream(type.getEnumConstants())
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .collect(toList());
        return text -> {
            if (!words.contains(text.toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException("it must be one of " + String.join(", ", words) + ". Did you mean "
                        + Spelling.nearest(text, words) + "?");
            }
            return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
        };
    }

    /** Parses the text. Bad text throws IllegalArgumentException, with a message that completes "it is X, but". */
    T parse(String text);
}
