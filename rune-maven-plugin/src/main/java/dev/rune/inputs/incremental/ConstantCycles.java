package dev.rune.inputs.incremental;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds sources whose constants may be defined by each other. In a clean compile such a field is no constant, but beside
 * the other's old class it would keep its old value, and no API would seem to change.
 */
final class ConstantCycles {
    private final SourceFiles sources;
    private final Map<Path, Set<String>> constants;

    /** Takes the names of each source's constants, as its old classes have them. */
    ConstantCycles(SourceFiles sources, Map<Path, Set<String>> constants) {
        this.sources = sources;
        this.constants = constants;
    }

    /** Returns the sources that an edited one leads to through constants, if one of those leads back. */
    Set<Path> around(Path edited) throws IOException {
        Set<String> own = constants.getOrDefault(edited, Set.of());
        Set<Path> reached = new HashSet<>(Set.of(edited));
        boolean leadsBack = false;
        for (Deque<Path> open = new ArrayDeque<>(own.isEmpty() ? Set.of() : reached); !open.isEmpty(); ) {
            Path user = open.pop();
            leadsBack |= !user.equals(edited) && sources.mentionsAny(user, own);
            for (Map.Entry<Path, Set<String>> other : constants.entrySet()) {
                if (sources.all.contains(other.getKey())
                        && !reached.contains(other.getKey())
                        && sources.mentionsAny(user, other.getValue())) {
                    reached.add(other.getKey());
                    open.push(other.getKey());
                }
            }
        }
        return leadsBack ? reached : Set.of();
    }
}
