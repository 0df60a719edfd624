package dev.rune.report.failure;

import static java.util.stream.Collectors.toList;

import java.util.List;

/** A line in one of the project's files. */
public final class Place {
    private static final int MAX_STATEMENT_LINES = 4;
    private static final int MAX_LINE_CHARS = 240;

    /** The path is relative to the folder that Maven builds, with slashes. */
    public final String file;

    public final int line;

    /** The number of the first line of {@link #source}. */
    public final int firstLine;

    /** The lines of the statement, or none if they can't be read. */
    public final List<String> source;

    public Place(String file, int line, int firstLine, List<String> source) {
        this.file = file;
        this.line = line;
        this.firstLine = firstLine;
        this.source = source;
    }

    /** Takes the file's lines, and keeps those of the chain of calls or the list of arguments that the line is in. */
    public static Place in(String file, int line, List<String> lines) {
        if (line < 1 || line > lines.size()) {
            return new Place(file, line, line, List.of());
        }
        int first = line - 1;
        while (first > 0
                && line - first < MAX_STATEMENT_LINES
                && lines.get(first).strip().startsWith(".")) {
            first--;
        }
        int end = line;
        while (end < lines.size()
                && end - first < MAX_STATEMENT_LINES
                && lines.get(end - 1).matches(".*[(,+]\\s*")) {
            end++;
        }
        List<String> statement = lines.subList(first, end);
        int indent = statement.stream()
                .mapToInt(text -> text.length() - text.stripLeading().length())
                .min()
                .orElse(0);
        return new Place(
                file,
                line,
                first + 1,
                statement.stream()
                        .map(text -> Visible.cut(text.substring(indent).stripTrailing(), MAX_LINE_CHARS))
                        .collect(toList()));
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
