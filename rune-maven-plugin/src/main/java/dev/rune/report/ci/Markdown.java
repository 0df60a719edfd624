package dev.rune.report.ci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rune.report.console.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One section of Markdown, of a bounded size. Users' text goes only into code, where nothing is markup. */
final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder text = new StringBuilder();
    private int bytesLeft;
    private int leftOut;

    Markdown(String title, int maxBytes) {
        text.append("\n### ").append(title).append("\n\n");
        bytesLeft = maxBytes;
    }

    /** Returns one line of text as a code span. */
    static String code(String text) {
        String line = Words.oneLine(text);
        String fence = fenceFor(line, 1);
        String padding = line.isEmpty() || line.contains("`") ? " " : "";
        return fence + padding + line + padding + fence;
    }

    void paragraph(String markdown) {
        text.append(markdown).append("\n\n");
    }

    /** Adds an item to a list, or counts it if there is no room. */
    void item(String markdown) {
        leftOut += add("- " + markdown + "\n") ? 0 : 1;
    }

    /** Adds a block of code if it leaves some room for a list. Returns false if it does not. */
    boolean block(List<String> lines, int bytesToLeave) {
        String body = lines.stream().map(Words::printable).collect(joining("\n"));
        String fence = fenceFor(body, 3);
        String block = fence + "text\n" + body + "\n" + fence + "\n\n";
        return block.getBytes(UTF_8).length + bytesToLeave <= bytesLeft && add(block);
    }

    @Override
    public String toString() {
        return (text + (leftOut == 0 ? "" : String.format(Locale.ROOT, "- and %,d more, in the reports", leftOut)))
                        .stripTrailing()
                + "\n";
    }

    private boolean add(String markdown) {
        int bytes = markdown.getBytes(UTF_8).length;
        if (leftOut > 0 || bytes > bytesLeft) {
            return false;
        }
        bytesLeft -= bytes;
        text.append(markdown);
        return true;
    }

    private static String fenceFor(String code, int least) {
        return "`"
                .repeat(BACKTICKS
                        .matcher(code)
                        .results()
                        .mapToInt(run -> run.group().length() + 1)
                        .reduce(least, Math::max));
    }
}
