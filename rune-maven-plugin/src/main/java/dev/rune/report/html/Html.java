package dev.rune.report.html;

import static java.util.stream.Collectors.joining;

import dev.rune.report.console.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Builds a page. Tags and attribute names are Rune's own, and all else is escaped. */
final class Html {
    private final StringBuilder page = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /** Opens an element. The attributes are names and values in turn. */
    Html start(String tag, String... attributes) {
        page.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            page.append(' ').append(attributes[i]).append("=\"");
            text(attributes[i + 1]);
            page.append('"');
        }
        page.append('>');
        open.push(tag);
        return this;
    }

    Html end() {
        page.append("</").append(open.pop()).append('>');
        return this;
    }

    Html element(String tag, String text, String... attributes) {
        return start(tag, attributes).text(text).end();
    }

    Html text(String text) {
        String printable = text.lines().map(Words::printable).collect(joining("\n"));
        page.append(printable
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    /** Leaves the table open for its rows. */
    Html table(String... headings) {
        start("table").start("tr");
        Arrays.stream(headings).forEach(heading -> element("th", heading));
        return end();
    }

    Html row(String style, String... cells) {
        start("tr", "class", style);
        Arrays.stream(cells).forEach(cell -> element("td", cell));
        end();
        page.append('\n');
        return this;
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
