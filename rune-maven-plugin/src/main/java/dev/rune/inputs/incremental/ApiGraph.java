package dev.rune.inputs.incremental;

import dev.rune.scan.ClassApi;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which classes' APIs use which others. A source that names one class can reach all that its API leads to. */
final class ApiGraph {
    private final Map<String, Set<String>> usersOf = new HashMap<>();

    /** The folders that hold all the classes, one for each pair of first names, as in {@code org/jsoup/}. */
    private final Map<String, String> packages = new TreeMap<>();

    /** Takes the class file's path below its folder. */
    void add(String path, ClassApi api) {
        if (api.isLocal()) {
            return;
        }
        String user = Names.ofClass(path);
        Names.inApi(api)
                .forEach(used ->
                        usersOf.computeIfAbsent(used, first -> new HashSet<>()).add(user));
        String folder = path.replaceFirst("^META-INF/versions/\\d+/", "").replaceFirst("[^/]*$", "");
        if (!folder.isEmpty()) {
            packages.merge(folder.replaceFirst("^([^/]*/[^/]*/).*", "$1"), folder, ApiGraph::sharedFolder);
        }
    }

    Collection<String> packages() {
        return packages.values();
    }

    /** Returns the given classes, and all whose API leads to one of them. */
    Set<String> reaching(Set<String> changed) {
        Set<String> reached = new HashSet<>(changed);
        for (Deque<String> open = new ArrayDeque<>(changed); !open.isEmpty(); ) {
            usersOf.getOrDefault(open.pop(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }

    private static String sharedFolder(String one, String other) {
        int mismatch = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return mismatch < 0 ? one : one.substring(0, one.lastIndexOf('/', mismatch - 1) + 1);
    }
}
