package dev.rune.provider.doctest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.TestCase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A Javadoc example as a class of its own, whose source has the name and the line numbers of the comment's file. */
public final class Example {
    private static final int FIELDS = 4;

    final TestCase test;
    final String generatedClass;
    final Path source;

    public Example(TestCase test, String generatedClass, Path source) {
        this.test = test;
        this.generatedClass = generatedClass;
        this.source = source;
    }

    public static void writeAll(List<Example> examples, Path index) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Example example : examples) {
            lines.addAll(Arrays.asList(
                    example.test.className,
                    example.test.name,
                    example.generatedClass,
                    example.source.toUri().toString()));
        }
        Files.write(index, lines, UTF_8);
    }

    static List<Example> readAll(Path index) throws IOException {
        List<String> lines = Files.readAllLines(index, UTF_8);
        List<Example> examples = new ArrayList<>();
        for (int i = 0; i < lines.size(); i += FIELDS) {
            examples.add(new Example(
                    TestCase.own(lines.get(i), lines.get(i + 1)),
                    lines.get(i + 2),
                    Paths.get(URI.create(lines.get(i + 3)))));
        }
        return examples;
    }
}
