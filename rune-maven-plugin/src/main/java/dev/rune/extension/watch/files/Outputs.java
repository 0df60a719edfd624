package dev.rune.extension.watch.files;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Notices when something other than the watch changes a module's classes, as {@code clean} or an IDE does. */
public final class Outputs {
    private final Map<String, Noted> byModule = new ConcurrentHashMap<>();

    /** Takes the folders as they are now for the watch's own work. */
    public void note(String module, List<Path> folders) {
        byModule.put(module, new Noted(folders));
    }

    public boolean hasChanged(String module) {
        Noted noted = byModule.get(module);
        return noted != null && noted.state != stateOf(noted.folders);
    }

    /** Returns the modules whose classes are not as noted, and notes them anew. */
    public Set<String> takeChanged(Predicate<Path> isExcused) {
        Set<String> changed = new TreeSet<>();
        byModule.replaceAll((module, before) -> {
            Noted now = new Noted(before.folders);
            if (now.state != before.state && before.folders.stream().noneMatch(isExcused)) {
                changed.add(module);
            }
            return now;
        });
        return changed;
    }

    /** Only classes count, as tests often leave other files beside their resources. */
    private static long stateOf(List<Path> folders) {
        long state = 0;
        for (Path folder : folders) {
            AtomicLong ofFolder = new AtomicLong();
            try (Stream<Path> walk = Files.find(folder, Integer.MAX_VALUE, (file, attributes) -> {
                if (file.toString().endsWith(".class")) {
                    ofFolder.addAndGet((attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS) + attributes.size())
                            * (2L * file.hashCode() + 1));
                }
                return file.equals(folder);
            })) {
                state = 31 * state + walk.collect(toList()).size() + ofFolder.get();
            } catch (IOException | UncheckedIOException absent) {
                state *= 31;
            }
        }
        return state;
    }

    private static final class Noted {
        final List<Path> folders;
        final long state;

        Noted(List<Path> folders) {
            this.folders = folders;
            state = stateOf(folders);
        }
    }
}
