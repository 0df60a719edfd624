package dev.rune.report.html;

import dev.rune.report.console.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Writes a page as it goes, since one that lists every test can be large. Tags and attribute names are Rune's own, and all else is escaped. */
final class Html {
    private final Writer page;
    private final Deque<String> open = new ArrayDeque<>();

    Html(Writer page) {
        this.page = page;
    }

    /** Opens an element. The attributes are names and values in turn. */
    Html start(String tag, String... attributes) {
        empty(tag, attributes);
        open.push(tag);
        return this;
    }

    /** Writes an element that has no content and no end tag. */
    Html empty(String tag, String... attributes) {
        raw("<" + tag);
        for (int i = 0; i < attributes.length; i += 2) {
            raw(" " + attributes[i] + "=\"").text(attributes[i + 1]).raw("\"");
        }
        return raw(">");
    }

    Html end() {
        return raw("</" + open.pop() + ">");
    }

    Html element(String tag, String text, String... attributes) {
        return start(tag, attributes).text(text).end();
    }

    /** Writes one line of text. */
    Html text(String text) {
        return raw(Words.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
    }

    Html newLine() {
        return raw("\n");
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
        return end().newLine();
    }

    private Html raw(String markup) {
        try {
            page.write(markup);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
