package dev.rune.reactor.overlap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.maven.GoalNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecution;
import org.jspecify.annotations.Nullable;

/** The goals whose roles Rune knows, read from {@code known-goals.txt}. */
public final class KnownGoals {
    /** What is known of a goal besides its role. The file explains each. */
    public enum Trait {
        JARS,
        STEADY,
        FORMATS
    }

    private final Map<String, GoalRole> roles = new HashMap<>();
    private final Set<String> traits = new HashSet<>();

    public KnownGoals() throws IOException {
        try (InputStream in = requireNonNull(KnownGoals.class.getResourceAsStream("known-goals.txt"))) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(this::add);
        }
    }

    /** Returns the goal's role, which the user's safe goals may override. */
    public GoalRole roleOf(MojoExecution goal, Set<String> safeGoals) {
        String plugin = goal.getGroupId() + ":" + goal.getArtifactId();
        GoalRole known = roles.getOrDefault(plugin + ":" + goal.getGoal(), GoalRole.UNKNOWN);
        String prefix = goal.getMojoDescriptor().getPluginDescriptor().getGoalPrefix();
        // No option lets a module be published ahead of its tests.
        if (isDeclaredSafe(safeGoals, plugin, prefix, goal.getGoal()) && known != GoalRole.PUBLISH) {
            return GoalRole.SAFE;
        }
        return goal.getMojoDescriptor().isAggregator() ? GoalRole.AGGREGATOR : known;
    }

    /** A safe goal is in lower case, and names its plugin by prefix, artifactId or full name. */
    static boolean isDeclaredSafe(Set<String> safeGoals, String fullName, @Nullable String prefix, String goal) {
        return Stream.of(prefix, fullName.substring(fullName.indexOf(':') + 1), fullName)
                .anyMatch(name -> safeGoals.contains((name + ":" + goal).toLowerCase(Locale.ROOT)));
    }

    public boolean has(MojoExecution goal, Trait trait) {
        return traits.contains(trait + " " + GoalNames.fullName(goal));
    }

    private void add(String line) {
        List<String> words = List.of(line.split(" +"));
        String word = words.get(0).toUpperCase(Locale.ROOT);
        boolean isTrait =
                Stream.of(Trait.values()).anyMatch(trait -> trait.name().equals(word));
        for (String goal : words.subList(2, words.size())) {
            if (isTrait) {
                traits.add(word + " " + words.get(1) + ":" + goal);
            } else {
                roles.put(words.get(1) + ":" + goal, GoalRole.valueOf(word));
            }
        }
    }
}
