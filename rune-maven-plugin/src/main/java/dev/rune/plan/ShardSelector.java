package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.model.TestCase;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.plan.shard.RunTimings;
import dev.rune.plan.shard.ShardPlan;
import dev.rune.report.Division;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.TestSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the classes of this shard. Any build that writes events says how its classes can be divided, for later shards. */
public final class ShardSelector implements Selector {
    private final OptionValues options;
    private final @Nullable ShardPlan plan;

    public ShardSelector(BuildSpec build, RunTimings timings) {
        options = build.options;
        plan = ShardPlan.of(build, timings).orElse(null);
    }

    @Override
    public boolean isOn() {
        return plan != null || options.isChanged(Options.JSON);
    }

    @Override
    public boolean isPartial() {
        return plan != null;
    }

    @Override
    public void narrow(TestSpec spec, Choice choice) {
        Inventory found = choice.found;
        if (found.tests != null && found.groups.isEmpty()) {
            return;
        }
        if (plan != null && !found.obstacle.isEmpty()) {
            choice.notices.add(spec.execution.label + " is not split among shards: " + found.obstacle + ".");
        }
        boolean whole = found.is(Inventory.Trait.INDIVISIBLE) || spec.is(TestSpec.Trait.KEPT_WHOLE);
        List<List<String>> groups = whole ? List.of(List.of(Division.WHOLE)) : found.groups;
        List<List<String>> units = new ArrayList<>();
        Set<String> own = new HashSet<>();
        for (List<String> group : groups) {
            List<String> topLevel =
                    group.stream().map(TestCase::topLevel).distinct().collect(toList());
            if (owns(spec, topLevel)) {
                own.addAll(topLevel);
            } else {
                choice.leftOut.addAll(group);
                // Tests without a class go with the first group.
                choice.leftOut.addAll(units.isEmpty() ? List.of("") : List.of());
            }
            units.add(topLevel);
        }
        choice.tests.removeIf(test -> choice.leftOut.contains(test.unit()));
        if (own.isEmpty() && !groups.isEmpty()) {
            choice.skip("other shards have all its tests");
        }
        choice.division = new Division(units, own)
                .under(
                        spec.filters,
                        spec.is(TestSpec.Trait.FAILS_WITHOUT_TESTS)
                                && !options.isChanged(Options.FILTER)
                                && !found.is(Inventory.Trait.ALL_CLAIMED));
    }

    private boolean owns(TestSpec spec, List<String> group) {
        return plan == null
                || options.get(Options.SHARD).orElseThrow().index
                        == (spec.is(TestSpec.Trait.KEPT_WHOLE)
                                ? plan.shardOf(spec.module.key)
                                : plan.shardOf(spec.module.key, spec.key, group));
    }
}
