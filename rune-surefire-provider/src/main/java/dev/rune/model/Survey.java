package dev.rune.model;

import java.util.List;

/** How a module's test classes may be spread over JVMs. */
public final class Survey {
    private final List<List<String>> groups;
    private final String obstacle;

    public Survey(List<List<String>> groups, String obstacle) {
        this.groups = groups;
        this.obstacle = obstacle;
    }

    /** Each class that matches the includes is in one group, and a group stays in one batch. */
    public List<List<String>> groups() {
        return groups;
    }

    /** Why all classes must run together, or else empty. */
    public String obstacle() {
        return obstacle;
    }
}
