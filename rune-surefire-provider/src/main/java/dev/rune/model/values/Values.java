package dev.rune.model.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The two sides of a failed comparison, as text. */
public final class Values {
    /** Of longer values, only this much is passed on, from shortly before their first difference. */
    public static final int MAX_CHARS = 250_000;

    public static final String EXPECTED_SUFFIX = ".expected";
    public static final String ACTUAL_SUFFIX = ".actual";

    private static final int CHARS_BEFORE_DIFFERENCE = 2000;

    private final Supplier<String> expected;
    private final Supplier<String> actual;

    /** True for collections whose order the comparison ignored. */
    public final boolean isUnordered;

    /** The number of equal lines that come before an excerpt. It is negative if the values are whole. */
    public final int skippedLines;

    /** For an excerpt, the path of the whole values without the suffix. It is empty if they were not saved. */
    public final String files;

    public Values(String expected, String actual, boolean isUnordered) {
        this(() -> expected, () -> actual, isUnordered, -1, "");
    }

    private Values(
            Supplier<String> expected, Supplier<String> actual, boolean isUnordered, int skippedLines, String files) {
        this.expected = expected;
        this.actual = actual;
        this.isUnordered = isUnordered;
        this.skippedLines = skippedLines;
        this.files = files;
    }

    public String expected() {
        return expected.get();
    }

    public String actual() {
        return actual.get();
    }

    public boolean isExcerpt() {
        return skippedLines >= 0;
    }

    public boolean isHuge() {
        return Math.max(expected().length(), actual().length()) > MAX_CHARS;
    }

    /** Returns a copy with the given {@link #skippedLines} and {@link #files}. */
    public Values after(int otherSkippedLines, String otherFiles) {
        return new Values(expected, actual, isUnordered, otherSkippedLines, otherFiles);
    }

    /** Returns the same values, with their texts kept wherever the store puts them. */
    public Values storedBy(Function<String, Supplier<String>> store) {
        return new Values(store.apply(expected()), store.apply(actual()), isUnordered, skippedLines, files);
    }

    /** Returns the part of the values that has their first difference. */
    public Values excerpt(String wholeFiles) {
        String left = expected();
        String right = actual();
        int same = 0;
        while (same < Math.min(left.length(), right.length()) && left.charAt(same) == right.charAt(same)) {
            same++;
        }
        int start = Math.max(0, same - CHARS_BEFORE_DIFFERENCE);
        int lineBreak = start == 0 ? -1 : left.indexOf('\n', start);
        start = lineBreak >= 0 && lineBreak < same ? lineBreak + 1 : start;
        int lines = (int) left.chars().limit(start).filter(each -> each == '\n').count();
        return new Values(window(left, start), window(right, start), isUnordered).after(lines, wholeFiles);
    }

    /** Writes both values into a folder under a name made from them, and returns their path without the suffix. */
    public String saveIn(File folder) throws IOException {
        String name = String.format("%08x%08x", expected().hashCode(), actual().hashCode());
        String path = new File(folder, name).getPath();
        write(expected(), path + EXPECTED_SUFFIX);
        write(actual(), path + ACTUAL_SUFFIX);
        return path;
    }

    private static String window(String text, int start) {
        return text.substring(start, Math.min(text.length(), start + MAX_CHARS));
    }

    /** The buffer keeps the encoder from copying a huge value whole, in a test's heap that may be small. */
    private static void write(String text, String file) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(file), UTF_8))) {
            out.write(text);
        }
    }
}
