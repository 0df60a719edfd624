package dev.rune.model;

import java.util.List;

/** How a module's test classes may be spread over JVMs. */
public final class Survey {
    /** Each class that matches the includes is in one group, and a group stays in one batch. */
    public final List<List<String>> groups;
    /** Says why all classes must run in one batch. The text is empty if they can be spread. */
    public final String obstacle;

    public Survey(List<List<String>> groups, String obstacle) {
        this.groups = groups;
        this.obstacle = obstacle;
    }
}
