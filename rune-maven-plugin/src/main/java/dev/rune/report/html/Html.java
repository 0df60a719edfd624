package dev.rune.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rune.report.console.Words;
import dev.rune.report.failure.ValueFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.Stream;

/** Writes a page as it goes, since one that lists every test can be large. Tags and attribute names are Rune's own, and all else is escaped. */
final class Html {
    private final Writer page;
    private final Path folder;
    private final Deque<String> open = new ArrayDeque<>();

    /** The folder is the page's own, where its links start. */
    Html(Writer page, Path folder) {
        this.page = page;
        this.folder = folder;
    }

    /** Links to a file by a relative address, which still holds when a CI server has archived both. */
    Html link(String text, Path file) {
        String address = Stream.of(ValueFiles.relative(folder, file).split("/", -1))
                .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .collect(joining("/"));
        return element("a", text, "href", address);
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
