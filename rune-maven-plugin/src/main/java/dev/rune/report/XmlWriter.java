package dev.rune.report;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Streams XML in which any text stays text. A character that XML 1.0 forbids is spelled out as Surefire spells it, so
 * that a reader sees its number. StAX would write such characters, and line breaks in attributes, as they are.
 */
final class XmlWriter {
    private final Writer out;
    private final Deque<String> open = new ArrayDeque<>();
    private boolean inStartTag;
    private boolean afterText;

    XmlWriter(Writer out) throws IOException {
        this.out = out;
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    }

    XmlWriter start(String element) throws IOException {
        closeStartTag();
        newLine();
        out.append('<').append(element);
        open.push(element);
        inStartTag = true;
        return this;
    }

    XmlWriter attribute(String name, Object value) throws IOException {
        out.append(' ').append(name).append("=\"");
        escape(value.toString(), true);
        out.append('"');
        return this;
    }

    XmlWriter attributeUnlessEmpty(String name, String value) throws IOException {
        return value.isEmpty() ? this : attribute(name, value);
    }

    /** May be called again with more text, if that splits no character. */
    XmlWriter text(CharSequence text) throws IOException {
        if (text.length() > 0) {
            closeStartTag();
            escape(text.toString(), false);
            afterText = true;
        }
        return this;
    }

    void end() throws IOException {
        String element = open.pop();
        if (inStartTag) {
            out.write("/>");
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
    }

    private void closeStartTag() throws IOException {
        if (inStartTag) {
            out.write('>');
            inStartTag = false;
        }
    }

    private void newLine() throws IOException {
        out.append('\n').append("  ".repeat(open.size()));
    }

    private void escape(String text, boolean inAttribute) throws IOException {
        int plainFrom = 0;
        for (int at = 0, next; at < text.length(); at = next) {
            int character = text.codePointAt(at);
            next = at + Character.charCount(character);
            String replacement = replacement(character, inAttribute);
            if (replacement != null) {
                out.write(text, plainFrom, at - plainFrom);
                out.write(replacement);
                plainFrom = next;
            }
        }
        out.write(text, plainFrom, text.length() - plainFrom);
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
