package dev.rune.inputs.incremental;

import dev.rune.scan.ClassApi;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the top-level classes that a text may name, by their simple names. It takes every word, in comments too, so it
 * also finds what no class file shows: an inlined constant's class, an unused import, and a name that a new class shadows.
 */
final class Names {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u+(\\p{XDigit}{4})");
    private static final Pattern IGNORABLE = Pattern.compile("\\p{javaIdentifierIgnorable}");

    private Names() {}

    /** Takes the path of a class file. A nested class counts as the one around it, since no source can reach it otherwise. */
    static String ofClass(String path) {
        return outermost(path.substring(path.lastIndexOf('/') + 1, path.length() - ".class".length()));
    }

    static Set<String> inSource(String text) {
        String decoded = UNICODE_ESCAPE
                .matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString((char) Integer.parseInt(escape.group(1), 16))));
        Set<String> names = new HashSet<>();
        for (Matcher words = WORD.matcher(decoded); words.find(); ) {
            names.add(words.group());
        }
        for (String word : List.copyOf(names)) {
            String plain = IGNORABLE.matcher(word).replaceAll("");
            names.addAll(List.of(plain, outermost(plain)));
        }
        return names;
    }

    static Set<String> inApi(ClassApi api) {
        Set<String> names = new HashSet<>();
        for (String text : api.texts()) {
            for (Matcher words = WORD.matcher(text); words.find(); ) {
                String word = words.group();
                names.add(outermost(word));
                // In a descriptor, a class without a package follows an L.
                for (int start = word.indexOf('L'); start >= 0; start = word.indexOf('L', start + 1)) {
                    names.add(outermost(word.substring(start + 1)));
                }
            }
        }
        return names;
    }

    private static String outermost(String name) {
        int nested = name.indexOf('$', 1);
        return nested < 0 ? name : name.substring(0, nested);
    }
}
