package dev.rune.maven;

import static java.util.stream.Collectors.toList;

import dev.rune.report.BuildProblem;
import dev.rune.report.failure.Place;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the message of a failed goal into problems. */
public final class GoalMessages {
    /** Matches a file and a line as javac's plugin and Kotlin's print them, with the column if there is one. */
    private static final Pattern LOCATED = Pattern.compile(
            "(?:file://)?(\\S.{0,1000}?\\.\\w+):(?:\\[| \\()?(\\d{1,9})(?:[,:] ?\\d+)?[\\]):]? (?:error: )?(.*)");

    private final String module;
    private final String goal;
    private final BiFunction<Path, Integer, Place> places;

    public GoalMessages(String module, String goal, BiFunction<Path, Integer, Place> places) {
        this.module = module;
        this.goal = goal;
        this.places = places;
    }

    /** Returns one problem for each error in a compiler's message. An error goes on until the next one starts. */
    public List<BuildProblem> ofCompiler(String message) {
        List<BuildProblem> problems = new ArrayList<>();
        StringJoiner text = new StringJoiner("\n");
        Optional<Place> place = Optional.empty();
        for (String line : message.strip().lines().collect(toList())) {
            Matcher located = LOCATED.matcher(line);
            Optional<Place> next = placeOf(located);
            if (next.isPresent()) {
                addUnlessEmpty(text.toString(), place, problems);
                text = new StringJoiner("\n").add(located.group(3));
                place = next;
            } else {
                text.add(line);
            }
        }
        addUnlessEmpty(text.toString(), place, problems);
        return problems;
    }

    /** Returns any other goal's message whole, at the first file that it names. */
    public BuildProblem ofOther(String message) {
        Optional<Place> place = message.lines()
                .flatMap(line -> placeOf(LOCATED.matcher(line)).stream())
                .findFirst();
        return new BuildProblem(module, goal, message.strip(), place, false);
    }

    private void addUnlessEmpty(String text, Optional<Place> place, List<BuildProblem> problems) {
        if (!text.isBlank()) {
            problems.add(new BuildProblem(module, goal, text.strip(), place, place.isPresent()));
        }
    }

    private Optional<Place> placeOf(Matcher located) {
        File file = located.matches() ? new File(located.group(1)) : null;
        return file != null && file.isAbsolute() && file.isFile()
                ? Optional.of(places.apply(file.toPath(), Integer.parseInt(located.group(2))))
                : Optional.empty();
    }
}
