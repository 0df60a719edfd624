package dev.rune.report.files;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Streams XML in which any text stays text. A character that XML 1.0 forbids is spelled out as Surefire spells it, so
 * that a reader sees its number. StAX would write such characters, and line breaks in attributes, as they are.
 */
public final class XmlWriter {
    private static final int CHUNK_CHARS = 1 << 13;

    private final Writer target;

    /** Text is gathered here first, because a Writer would take a lock for each of the many short pieces. */
    private final StringBuilder out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");

    private final Deque<String> open = new ArrayDeque<>();
    private boolean inStartTag;
    private boolean afterText;

    public XmlWriter(Writer target) {
        this.target = target;
    }

    public XmlWriter start(String element) {
        closeStartTag();
        newLine();
        out.append('<').append(element);
        open.push(element);
        inStartTag = true;
        return this;
    }

    public XmlWriter attribute(String name, Object value) {
        out.append(' ').append(name).append("=\"");
        escape(value.toString(), true);
        out.append('"');
        return this;
    }

    XmlWriter attributeUnlessEmpty(String name, String value) {
        return value.isEmpty() ? this : attribute(name, value);
    }

    /** Writes an element's text. The text may come in several calls, if they split no surrogate pair. */
    public XmlWriter text(CharSequence text) throws IOException {
        if (text.length() > 0) {
            closeStartTag();
            escape(text.toString(), false);
            afterText = true;
            passOn();
        }
        return this;
    }

    public void end() throws IOException {
        String element = open.pop();
        if (inStartTag) {
            out.append("/>");
        } else {
            if (!afterText) {
                newLine();
            }
            out.append("</").append(element).append('>');
        }
        inStartTag = false;
        afterText = false;
        if (open.isEmpty()) {
            newLine();
        }
        passOn();
    }

    private void passOn() throws IOException {
        if (out.length() >= CHUNK_CHARS || open.isEmpty()) {
            target.append(out);
            out.setLength(0);
        }
    }

    private void closeStartTag() {
        if (inStartTag) {
            out.append('>');
            inStartTag = false;
        }
    }

    private void newLine() {
        out.append('\n').append("  ".repeat(open.size()));
    }

    private void escape(String text, boolean inAttribute) {
        int plainFrom = 0;
        for (int at = 0, next; at < text.length(); at = next) {
            int character = text.codePointAt(at);
            next = at + Character.charCount(character);
            String replacement = replacement(character, inAttribute);
            if (replacement != null) {
                out.append(text, plainFrom, at).append(replacement);
                plainFrom = next;
            }
        }
        out.append(plainFrom == 0 ? text : text.substring(plainFrom));
    }

    private static @Nullable String replacement(int character, boolean inAttribute) {
        switch (character) {
            case '&':
                return "&amp;";
            case '<':
                return "&lt;";
            case '>':
                return "&gt;";
            case '"':
                return inAttribute ? "&quot;" : null;
            case '\r':
                return "&#13;";
            case '\n':
            case '\t':
                return inAttribute ? "&#" + character + ";" : null;
            default:
                boolean surrogate = character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
                boolean forbidden = character < ' ' || surrogate || character == 0xFFFE || character == 0xFFFF;
                return forbidden ? "&amp;#" + character + ";" : null;
        }
    }
}
