package dev.rune.kinds.doctest;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An example that a doc comment marks as a test. */
final class Snippet {
    /** Matches the start of a pre or snippet example, or of a code or literal tag, in which such marks are only text. */
    private static final Pattern START = Pattern.compile(
            "(?<pre>(?i:<pre\\s[^>]*?\\bclass\\s*=\\s*(?:[\"'](?:[^\"'>]*\\s)?)?doctest(?=[\\s\"'>])[^>]*>))"
                    + "|\\{@snippet\\b(?<attributes>(?:[^:}\"']++|\"[^\"]*\"|'[^']*')*+)[:}]"
                    + "|\\{@(?:code|literal)\\b");

    private static final Pattern CODE_TAG = Pattern.compile("\\s*\\{@code\\b");
    private static final Pattern END_OF_PRE = Pattern.compile("(?i)</pre>");
    private static final Pattern IMPORTS = Pattern.compile("(?:(?:\\s++|//.*+)*+import\\s[^;]++;)*+");
    private static final Pattern ENTITY = Pattern.compile("&(lt|gt|amp|quot|#\\d{1,5});");
    private static final Map<String, String> ENTITIES = Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"");

    /** The test's name, such as {@code total(doctest 2)}, which starts with the member that the comment documents. */
    final String name;

    private final String header;
    private final long linesBefore;
    private final String code;

    private Snippet(String name, JavaText file, int offset, String code) {
        this.name = name;
        this.code = code;
        header = file.header();
        linesBefore = file.comments
                .chars()
                .limit(offset)
                .filter(character -> character == '\n')
                .count();
    }

    static List<Snippet> allIn(JavaText file) {
        List<Snippet> snippets = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        file.commentEnds.forEach((start, end) -> {
            Matcher mark = START.matcher(file.comments);
            int next = start;
            while (mark.region(next, end).find()) {
                String rest = file.comments.substring(mark.end(), end);
                Optional<String> code = mark.group("pre") != null ? Optional.of(inPre(rest)) : inSnippet(mark, rest);
                if (code.isPresent()) {
                    String member = file.nameDeclaredAfter(end);
                    int count = counts.merge(member, 1, Integer::sum);
                    snippets.add(new Snippet(
                            member + "(doctest" + (count == 1 ? "" : " " + count) + ")", file, mark.end(), code.get()));
                }
                next = mark.end()
                        + (mark.group("pre") != null || mark.group().endsWith("}")
                                ? 0
                                : Math.max(0, closingBrace(rest, 0)));
            }
        });
        return snippets;
    }

    /** A compilation unit in which each line of the example has the number that it has in its file. */
    String asSource(String simpleClassName) {
        Matcher imports = IMPORTS.matcher(code);
        int body = imports.lookingAt() ? imports.end() : 0;
        return header + "\n".repeat((int) linesBefore) + code.substring(0, body) + " final class " + simpleClassName
                + " { static void run() throws java.lang.Throwable { " + code.substring(body) + "\n} }\n";
    }

    private static Optional<String> inSnippet(Matcher mark, String rest) {
        String attributes =
                requireNonNullElse(mark.group("attributes"), "").replaceAll("=\\s*(\"[^\"]*\"|'[^']*'|\\S+)", "");
        if (!List.of(attributes.split("\\s+", -1)).contains("doctest")) {
            return Optional.empty();
        }
        int end = closingBrace(rest, 0);
        return Optional.of(
                mark.group().endsWith("}")
                        ? failure("A doctest needs its code in the comment, after a colon")
                        : end < 0 ? failure("The braces of this doctest are not balanced") : rest.substring(0, end));
    }

    private static String inPre(String rest) {
        Matcher tag = CODE_TAG.matcher(rest);
        Matcher close = END_OF_PRE.matcher(rest);
        if (!tag.lookingAt()) {
            return close.find() ? fromHtml(rest.substring(0, close.start())) : failure("This doctest has no </pre>");
        }
        int end = closingBrace(rest, tag.end());
        // Only </pre> may follow the closing brace, or a stray brace would cut off the assertions after it.
        return end >= 0
                        && close.find(end)
                        && rest.substring(end + 1, close.start()).isBlank()
                ? JavaText.blank(tag.group()) + rest.substring(tag.end(), end)
                : failure("The braces of this doctest are not balanced, or </pre> does not follow them");
    }

    private static String fromHtml(String html) {
        String text = html.replaceAll("(?i)</?code>", "").replaceAll("\\{@(?:code|literal) ([^}]*)}", "$1");
        return ENTITY.matcher(text)
                .replaceAll(entity -> Matcher.quoteReplacement(
                        entity.group(1).startsWith("#")
                                ? Character.toString(
                                        Integer.parseInt(entity.group(1).substring(1)))
                                : ENTITIES.getOrDefault(entity.group(1), "")));
    }

    /** Returns the index of the closing brace, or -1. Like Javadoc, it counts the braces in strings too. */
    private static int closingBrace(String text, int from) {
        int depth = 1;
        for (int at = from; at < text.length(); at++) {
            depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    /** Returns code that throws, so that an example that can't be read fails and is not passed over. */
    private static String failure(String message) {
        return "throw new java.lang.IllegalArgumentException(\"" + message + "\");";
    }
}
