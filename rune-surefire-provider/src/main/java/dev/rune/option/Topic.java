package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.util.List;

/** The tasks by which {@code rune:help} and the manual group the options. */
public enum Topic {
    SET_UP("Turning Rune on and off"),
    CHOOSING("Choosing tests"),
    REPORTS("Console and reports"),
    STOPPING("Stopping, hangs and leaks"),
    FLAKES("Flaky tests"),
    SPEED("Using the machine"),
    CACHING("The cache"),
    SHARDS("Shards"),
    COVERAGE("Coverage"),
    KINDS("Other kinds of test");

    public final String title;

    Topic(String title) {
        this.title = title;
    }

    public List<Option<?>> options() {
        return Options.all().stream().filter(option -> option.topic == this).collect(toList());
    }
}
