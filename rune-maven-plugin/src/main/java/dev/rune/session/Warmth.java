package dev.rune.session;

import dev.rune.cache.key.Contents;
import dev.rune.cache.key.FileStamp;
import dev.rune.tuning.Measurements;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What one build leaves to the next in the same process, as in a watch or under mvnd. Each answer is kept under the
 * stamps of the files that it came from, so none can go stale.
 */
public final class Warmth {
    /** Past this many answers, all are dropped. The answers for old stamps are never asked for again. */
    private static final int MAX_ANSWERS = 50_000;

    private final Map<String, String> facts = new ConcurrentHashMap<>();
    private final Map<Path, Map.Entry<List<String>, Measurements>> measurements = new ConcurrentHashMap<>();

    /** Returns the facts that are known of files, such as their hashes. */
    public Map<String, String> facts() {
        if (facts.size() > MAX_ANSWERS) {
            facts.clear();
        }
        return facts;
    }

    /** Returns what the classes in a folder measure. */
    public Measurements measurements(Path folder) throws IOException {
        List<String> stamps = new ArrayList<>();
        long now = System.currentTimeMillis();
        try {
            for (String name : Contents.filesIn(folder)) {
                FileStamp stamp = new FileStamp(folder.resolve(name));
                stamps.add(name + stamp.ifSettled(now, Contents.SETTLED_MILLIS).orElseThrow());
            }
        } catch (IOException | NoSuchElementException | UnsupportedOperationException withoutStamps) {
            return Measurements.in(folder);
        }
        Map.Entry<List<String>, Measurements> known = measurements.get(folder);
        if (known == null || !known.getKey().equals(stamps)) {
            known = Map.entry(stamps, Measurements.in(folder));
            measurements.put(folder, known);
        }
        return known.getValue();
    }
}
