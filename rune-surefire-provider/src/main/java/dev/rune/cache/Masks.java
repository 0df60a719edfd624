package dev.rune.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rune.trace.Access;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the values of settings, and the checkout's path, out of what is stored. A mark takes each one's place. A setting
 * that was masked is an input, so on a hit it has the same value, which goes back in.
 */
public final class Masks {
    private static final String MARK = "\u0001rune:";
    private static final char END = '\u0001';
    private static final Pattern MARKED = Pattern.compile(MARK + "([^" + END + "]*)" + END);

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i).*(secret|token|passw|passphrase|credential|auth(?!or(?!i))|private|key|[._](pwd|pass|psw)$).*");

    /** Shorter values turn up by chance. */
    private static final int MIN_LENGTH = 6;

    private static final int MIN_SECRET_LENGTH = 4;
    private static final List<Access.Kind> SETTINGS = Arrays.asList(Access.Kind.VARIABLE, Access.Kind.PROPERTY);
    private static final List<String> ROOTS = Arrays.asList(Roots.CHECKOUT, Roots.REPOSITORY);

    private final Surroundings now;

    /** The longest first, as one value may hold another. */
    private final Map<String, String> idOfValue =
            new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private final Set<String> used = new TreeSet<>();

    /** Masks the settings that were read, and any whose name suggests a secret. */
    Masks(Surroundings now, BiPredicate<Access.Kind, String> wasRead) {
        this.now = now;
        idOfValue.put(MARK, "");
        ROOTS.forEach(root -> idOfValue.put(now.roots.path(root).toString(), root));
        for (Access.Kind kind : SETTINGS) {
            now.settings(kind).forEach((name, value) -> {
                boolean masked = SECRET_NAME.matcher(name).matches()
                        ? value.length() >= MIN_SECRET_LENGTH && !value.matches("(?i)true|false")
                        : value.length() >= MIN_LENGTH && wasRead.test(kind, name);
                if (masked) {
                    idOfValue.merge(value, kind + ":" + name, (first, id) -> isSecret(id) ? id : first);
                }
            });
        }
    }

    /** The settings whose values have been masked so far. */
    List<Input> inputs() throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (String id : used) {
            String[] setting = id.split(":", 2);
            if (setting.length == 2) {
                inputs.add(now.input(Access.Kind.valueOf(setting[0]), setting[1], ""));
            }
        }
        return inputs;
    }

    String hide(String text) {
        return hide(text, UnaryOperator.identity(), true);
    }

    /** A path of another length would spoil a binary file, so there it stays. */
    byte[] hide(byte[] content) {
        String bytes = new String(content, ISO_8859_1);
        return hide(bytes, Masks::asBytes, bytes.indexOf('\0') < 0).getBytes(ISO_8859_1);
    }

    String reveal(String text) throws IOException {
        return reveal(text, UnaryOperator.identity(), true);
    }

    /** For what tests printed, which goes into reports. */
    String revealAllButSecrets(String text) throws IOException {
        return reveal(text, UnaryOperator.identity(), false);
    }

    byte[] reveal(byte[] content, boolean withSecrets) throws IOException {
        return reveal(new String(content, ISO_8859_1), Masks::asBytes, withSecrets)
                .getBytes(ISO_8859_1);
    }

    private String hide(String text, UnaryOperator<String> encoding, boolean withPaths) {
        Map<String, String> present = new LinkedHashMap<>();
        idOfValue.forEach((value, id) -> {
            if (value.length() <= text.length()
                    && text.contains(encoding.apply(value))
                    && (withPaths || now.roots.hide(value).equals(value))) {
                present.put(encoding.apply(value), id);
            }
        });
        if (present.isEmpty()) {
            return text;
        }
        StringBuffer hidden = new StringBuffer();
        Matcher values = Pattern.compile(
                        present.keySet().stream().map(Pattern::quote).collect(joining("|")))
                .matcher(text);
        while (values.find()) {
            String id = requireNonNull(present.get(values.group()));
            used.add(id);
            values.appendReplacement(hidden, Matcher.quoteReplacement(MARK + encoding.apply(id) + END));
        }
        return values.appendTail(hidden).toString();
    }

    private String reveal(String text, UnaryOperator<String> encoding, boolean withSecrets) throws IOException {
        if (!text.contains(MARK)) {
            return text;
        }
        Map<String, String> values = new HashMap<>();
        values.put("", MARK);
        ROOTS.forEach(root -> values.put(root, now.roots.path(root).toString()));
        for (Access.Kind kind : SETTINGS) {
            now.settings(kind).forEach((name, value) -> {
                String id = kind + ":" + name;
                values.put(encoding.apply(id), withSecrets || !isSecret(id) ? value : "***");
            });
        }
        StringBuffer revealed = new StringBuffer();
        Matcher marks = MARKED.matcher(text);
        while (marks.find()) {
            String value = values.get(marks.group(1));
            if (value == null) {
                throw new IOException("A stored text needs " + marks.group(1) + ", which is not set");
            }
            marks.appendReplacement(revealed, Matcher.quoteReplacement(encoding.apply(value)));
        }
        return marks.appendTail(revealed).toString();
    }

    private static boolean isSecret(String id) {
        return id.contains(":") && SECRET_NAME.matcher(id).matches();
    }

    private static String asBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
