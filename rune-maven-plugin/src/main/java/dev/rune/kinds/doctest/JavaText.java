package dev.rune.kinds.doctest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Java source, split into its code and its doc comments. Both keep the file's offsets, with spaces in place of the rest. */
final class JavaText {
    private static final Pattern MARGIN = Pattern.compile("(?m)^[ \\t]*(\\*+|///)");
    private static final Pattern HEADER = Pattern.compile("\\b(package|import)\\s+([^;]+);");
    private static final Pattern DECLARED = Pattern.compile(
            "\\b(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)|(\\p{javaJavaIdentifierPart}+)[\\s\\[\\]]*$");
    private static final int MAX_DECLARATION_CHARS = 4000;

    /** The source with its comments and literals blanked out. */
    private final String code;

    /** The source with all but its doc comments blanked out, and their margins too. */
    final String comments;

    /** Where each doc comment starts and ends. */
    final SortedMap<Integer, Integer> commentEnds = new TreeMap<>();

    JavaText(String source) {
        String text = source.replaceAll("\r\n?", "\n");
        StringBuilder allCode = new StringBuilder();
        StringBuilder allComments = new StringBuilder();
        int end;
        for (int start = 0; start < text.length(); start = end) {
            end = endOfToken(text, start);
            String token = text.substring(start, end);
            boolean isComment =
                    token.startsWith("///") || (token.startsWith("/**") && token.length() > "/**/".length());
            allCode.append(token.length() == 1 ? token : blank(token));
            if (isComment) {
                commentEnds.put(start, end);
                String inside = token.startsWith("///") ? token : "   " + token.substring(3, token.length() - 2) + "  ";
                allComments.append(MARGIN.matcher(inside).replaceAll(margin -> blank(margin.group())));
            } else {
                allComments.append(blank(token));
            }
        }
        code = allCode.toString();
        comments = allComments.toString();
    }

    /** Returns the package's name, which is empty for the unnamed package. */
    String packageName() {
        return HEADER.matcher(code)
                .results()
                .filter(statement -> statement.group(1).equals("package"))
                .map(statement -> statement.group(2).replaceAll("\\s", ""))
                .findFirst()
                .orElse("");
    }

    /** The package and the imports, on one line. */
    String header() {
        return HEADER.matcher(code)
                .results()
                .map(statement -> statement.group().replaceAll("\\s+", " "))
                .collect(joining(" "));
    }

    /** The name of what is declared after this offset, or else empty. */
    String nameDeclaredAfter(int offset) {
        String rest = code.substring(offset, Math.min(code.length(), offset + MAX_DECLARATION_CHARS));
        // Innermost first, each pair of parentheses becomes one mark, and type arguments go.
        for (String before = ""; !before.equals(rest); ) {
            before = rest;
            rest = rest.replaceAll("\\([^()]*\\)", "#").replaceAll("<[^<>(){};=]*>", " ");
        }
        String head = rest.replaceAll("@(?!interface\\b)[\\w.]+\\s*#?", "").split("[#({};=,]", -1)[0];
        Matcher name = DECLARED.matcher(head);
        return name.find() ? requireNonNullElse(name.group(1), name.group(2)) : "";
    }

    /** Returns where a token ends. A comment or a literal is one token, and so is each other character. */
    private static int endOfToken(String text, int start) {
        if (text.startsWith("/*", start)) {
            return after(text, "*/", start + 2);
        }
        if (text.startsWith("//", start)) {
            int end = after(text, "\n", start);
            while (text.startsWith("///", start)
                    && text.substring(end, after(text, "\n", end)).strip().startsWith("///")) {
                end = after(text, "\n", end);
            }
            return end;
        }
        char first = text.charAt(start);
        if (first != '"' && first != '\'') {
            return start + 1;
        }
        String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
        int at = start + quote.length();
        while (at < text.length() && !text.startsWith(quote, at)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(text.length(), at + quote.length());
    }

    private static int after(String text, String end, int from) {
        int at = text.indexOf(end, from);
        return at < 0 ? text.length() : at + end.length();
    }

    static String blank(String text) {
        char[] blanks = text.toCharArray();
        for (int i = 0; i < blanks.length; i++) {
            blanks[i] = blanks[i] == '\n' ? '\n' : ' ';
        }
        return new String(blanks);
    }
}
