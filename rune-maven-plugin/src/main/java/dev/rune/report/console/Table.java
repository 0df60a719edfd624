package dev.rune.report.console;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of text for a terminal. */
public final class Table {
    private final String sides;
    private final List<List<String>> rows = new ArrayList<>();

    /** Each column is aligned as its letter says, {@code l} or {@code r}. */
    public Table(String sides, String... heads) {
        this.sides = sides;
        add(heads);
    }

    public void add(String... cells) {
        rows.add(Stream.of(cells).map(Words::printable).collect(toList()));
    }

    public List<String> lines() {
        String format = IntStream.range(0, sides.length())
                .mapToObj(column -> "%" + (sides.charAt(column) == 'l' ? "-" : "")
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .reduce(1, Math::max) + "s")
                .collect(joining("  "));
        return rows.stream()
                .map(row -> String.format(format, row.toArray()).stripTrailing())
                .collect(toList());
    }
}
