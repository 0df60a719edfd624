package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the valid name that a misspelt one probably meant. */
public final class Spelling {
    private Spelling() {}

    public static String nearest(String typed, Collection<String> valid) {
        String lower = typed.toLowerCase(Locale.ROOT);
        return Collections.min(
                valid, Comparator.comparingInt(name -> edits(lower, name.toLowerCase(Locale.ROOT), false)));
    }

    /** Returns the names that come nearest to containing the typed text, the best first. */
    public static List<String> nearestHolding(String typed, Collection<String> names, int most) {
        String lower = typed.toLowerCase(Locale.ROOT);
        Map<String, Integer> distances = new TreeMap<>();
        names.forEach(name -> distances.put(name, edits(lower, name.toLowerCase(Locale.ROOT), true)));
        int least = distances.values().stream().min(Comparator.naturalOrder()).orElse(0);
        return distances.keySet().stream()
                .filter(name -> distances.getOrDefault(name, 0) <= least + 1)
                .sorted(Comparator.comparing(distances::get))
                .limit(most)
                .collect(toList());
    }

    /** The Levenshtein distance, to the whole text or to its nearest part. */
    private static int edits(String from, String to, boolean anyPart) {
        int[] above = IntStream.rangeClosed(0, to.length())
                .map(skipped -> anyPart ? 0 : skipped)
                .toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
            }
            above = row;
        }
        return anyPart ? IntStream.of(above).min().orElse(0) : above[to.length()];
    }
}
