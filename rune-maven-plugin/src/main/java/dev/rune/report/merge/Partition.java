package dev.rune.report.merge;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.option.Shard;
import dev.rune.report.console.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Checks that the shards' parts of one execution add up to all its classes, each once. */
final class Partition {
    private Partition() {}

    /** A sentence for each fault. A shard that failed may have stopped before the execution, and then has no part. */
    static List<String> faults(List<ShardFile> shards, Map<ShardFile, ShardExecution> parts) {
        String label = parts.values().iterator().next().label();
        Set<String> classes = new TreeSet<>();
        Map<String, Set<Shard>> owners = new TreeMap<>();
        Map<String, Set<Shard>> runners = new TreeMap<>();
        parts.forEach((file, part) -> {
            classes.addAll(part.own);
            classes.addAll(part.others);
            part.own.forEach(name ->
                    owners.computeIfAbsent(name, first -> new LinkedHashSet<>()).add(file.shard()));
            for (TestResult result : part.results()) {
                TestCase test = result.test;
                runners.computeIfAbsent(
                                test.address.owner.isEmpty() ? test.id : test.unit(), first -> new LinkedHashSet<>())
                        .add(file.shard());
            }
        });
        List<String> faults = new ArrayList<>();
        for (ShardFile shard : shards) {
            ShardExecution part = parts.get(shard);
            List<String> unknown = classes.stream()
                    .filter(name -> part != null && !part.own.contains(name) && !part.others.contains(name))
                    .collect(toList());
            if (part == null && shard.succeeded()) {
                faults.add(
                        shard + " is foreign: it passed without the tests of " + label + ", which other shards have.");
            } else if (!unknown.isEmpty()) {
                faults.add(shard + " has other classes in " + label + " than the rest: it lacks "
                        + Words.firstFew(unknown) + ". Build all shards from one commit, with clean.");
            }
        }
        if (parts.values().stream().map(part -> part.filters).distinct().count() > 1) {
            faults.add("The shards filter " + label + " differently, as by a profile: "
                    + parts.entrySet().stream()
                            .map(part -> part.getKey().shard() + " has " + part.getValue().filters)
                            .collect(joining(", "))
                    + ".");
        }
        if (runners.isEmpty() && parts.values().stream().anyMatch(part -> part.needsTests)) {
            faults.add("No shard ran a test of " + label + ", and failIfNoTests is set.");
        }
        classes.removeAll(owners.keySet());
        if (!classes.isEmpty()) {
            faults.add("Missing from " + label + ", as no shard ran them: " + Words.firstFew(classes) + ".");
        }
        List<String> twice = Stream.of(owners, runners)
                .flatMap(byClass -> byClass.entrySet().stream())
                .filter(entry -> entry.getValue().size() > 1)
                .map(entry -> entry.getKey() + " in shards " + entry.getValue())
                .distinct()
                .collect(toList());
        if (!twice.isEmpty()) {
            faults.add("There twice in " + label + ": " + Words.firstFew(twice) + ".");
        }
        return faults;
    }
}
