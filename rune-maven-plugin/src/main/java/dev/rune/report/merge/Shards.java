package dev.rune.report.merge;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shards of one build, checked to be complete and to be there once each. */
public final class Shards {
    private static final Pattern EVENT_FILE = Pattern.compile("(?i).*\\.(json|jsonl|ndjson)");

    /** The shards, in the order of their numbers. */
    final List<ShardFile> all = new ArrayList<>();

    private final List<String> refusals = new ArrayList<>();

    private Shards() {}

    /** Throws with a line for each shard that is missing, cut off, doubled or foreign. */
    public static Shards under(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException("Cannot use " + folder + " (rune.from): there is no such folder.");
        }
        Shards shards = new Shards();
        List<ShardFile> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            files.filter(file -> Files.isRegularFile(file)
                            && EVENT_FILE.matcher(file.toString()).matches())
                    .sorted()
                    .forEach(file -> shards.read(file).ifPresent(found::add));
        }
        if (found.isEmpty()) {
            shards.refusals.add("There is no shard under " + folder
                    + ". Each writes its file with -Drune.json, under a name that ends in .json.");
        } else {
            shards.takeOneBuild(found);
        }
        if (!shards.refusals.isEmpty()) {
            throw new IOException("Rune cannot merge these shards.\n" + String.join("\n", shards.refusals));
        }
        return shards;
    }

    public int count() {
        return all.size();
    }

    /** A field of the last event, from each shard that has it. */
    public List<JsonObject> attachments(String field) {
        return all.stream().flatMap(shard -> shard.attachment(field).stream()).collect(toList());
    }

    /** Throws if a report of the merge would overwrite a shard's file. */
    public void checkIsNoShard(@Nullable Path report) throws IOException {
        for (ShardFile shard : all) {
            if (report != null && Files.exists(report) && Files.isSameFile(report, shard.file)) {
                throw new IOException(shard + " would be overwritten by a report of the merge.");
            }
        }
    }

    private Optional<ShardFile> read(Path file) {
        try {
            ShardFile read = new ShardFile(file);
            if (!read.isShard() && !read.isMerged()) {
                refusals.add(file + " is foreign: its build had no rune.shard.");
            }
            return Optional.of(read).filter(ShardFile::isShard);
        } catch (IOException e) {
            refusals.add(file + " is cut off or foreign: " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    /** Keeps the shards of the build that most shard numbers are from, and refuses the others. */
    private void takeOneBuild(List<ShardFile> found) {
        Comparator<ShardFile> support = comparingLong(candidate -> found.stream()
                .filter(shard -> difference(shard, candidate).isEmpty())
                .map(shard -> shard.shard().index)
                .distinct()
                .count());
        ShardFile typical = Collections.max(found, support);
        Map<Integer, ShardFile> byIndex = new TreeMap<>();
        for (ShardFile shard : found) {
            String difference = difference(shard, typical);
            if (!difference.isEmpty()) {
                refusals.add(shard + " is foreign: it differs from " + typical.file + " in its " + difference + ".");
                continue;
            }
            shard.defect().ifPresent(defect -> refusals.add(shard + " " + defect + "."));
            ShardFile earlier = byIndex.putIfAbsent(shard.shard().index, shard);
            if (earlier != null) {
                refusals.add(shard + " is there twice: " + earlier.file + " is the same shard.");
            }
        }
        int count = typical.shard().count;
        IntStream.rangeClosed(1, count)
                .filter(index -> !byIndex.containsKey(index))
                .forEach(index -> refusals.add("Shard " + index + "/" + count + " is missing."));
        all.addAll(byIndex.values());
    }

    /** Names what two shards differ in, or returns empty. A missing commit is ignored, as an agent may lack git. */
    private static String difference(ShardFile one, ShardFile other) {
        if (one.shard().count != other.shard().count) {
            return "number of shards";
        }
        return one.origin.entrySet().stream()
                .filter(fact -> !fact.getValue().equals(other.origin.get(fact.getKey())))
                .filter(fact -> !fact.getKey().equals("commit")
                        || !(fact.getValue().isEmpty()
                                || other.origin.getOrDefault("commit", "").isEmpty()))
                .map(Map.Entry::getKey)
                .collect(joining(" and "));
    }
}
