package dev.rune.history;

import static java.util.stream.Collectors.toList;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files and folders that one module's tests have read, by their paths from the module's folder. Checkouts of other
 * branches share the record, so a run adds to it and takes nothing away.
 */
public final class ReadHistory {
    private static final String KIND = "reads";
    private static final String FILES = "files";

    /** Beyond this many files, those that were read longest ago are forgotten. */
    private static final int MAX_FILES = 100_000;

    private final HomeFolder home;
    private final String module;

    public ReadHistory(HomeFolder home, String module) {
        this.home = home;
        this.module = module;
    }

    public List<String> files() {
        return home.read(
                        KIND,
                        module,
                        record -> record.getAsJsonArray(FILES).asList().stream()
                                .map(JsonElement::getAsString)
                                .collect(toList()))
                .orElse(List.of());
    }

    /** The lock is for a module's executions in this build. Another build can at worst lose what this one adds. */
    public void add(Set<String> read) {
        synchronized (home) {
            List<String> known = files();
            if (!Set.copyOf(known).containsAll(read)) {
                JsonArray all = new JsonArray();
                Stream.concat(read.stream(), known.stream())
                        .distinct()
                        .limit(MAX_FILES)
                        .forEach(all::add);
                home.write(KIND, module, FILES, all);
            }
        }
    }
}
