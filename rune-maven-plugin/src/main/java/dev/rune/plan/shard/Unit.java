package dev.rune.plan.shard;

import java.util.ArrayList;
import java.util.List;

/** Classes of one execution that go to one shard, with their time. */
final class Unit {
    final String execution;
    final List<String> classes;
    final long millis;

    Unit(String execution, List<String> classes, long millis) {
        this.execution = execution;
        this.classes = classes;
        this.millis = millis;
    }

    Unit with(Unit other) {
        List<String> both = new ArrayList<>(classes);
        both.addAll(other.classes);
        return new Unit(execution, both, millis + other.millis);
    }
}
