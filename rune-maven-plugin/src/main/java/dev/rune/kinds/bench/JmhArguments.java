package dev.rune.kinds.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What {@code rune.args} says to JMH. */
public final class JmhArguments {
    private final List<String> passedOn;
    public final Optional<String> resultFile;

    /** Takes out {@code -rff} and {@code -rf}, since JMH runs once for each benchmark and Rune writes the joined file. */
    public JmhArguments(List<String> written) throws IOException {
        passedOn = new ArrayList<>(written);
        resultFile = take("-rff");
        String format = take("-rf").orElse("json");
        if (!format.equalsIgnoreCase("json")) {
            throw new IOException(
                    "rune.args has -rf " + format + ", but rune:bench writes only JMH's JSON (rune.bench.json).");
        }
        // Rune always sets -foe itself, or JMH would exit 0 after a benchmark has thrown.
        take("-foe");
    }

    List<String> of(String benchmark, Path results) {
        String name = Pattern.quote(benchmark) + "$";
        // All other benchmarks are excluded, or a pattern in the user's arguments would add its matches to every run.
        List<String> all = new ArrayList<>(List.of(
                "^" + name, "-e", "^(?!" + name + ")", "-foe", "true", "-rf", "json", "-rff", results.toString()));
        all.addAll(passedOn);
        return all;
    }

    private Optional<String> take(String option) {
        int at = passedOn.indexOf(option);
        if (at < 0 || at + 1 == passedOn.size()) {
            return Optional.empty();
        }
        passedOn.remove(at);
        return Optional.of(passedOn.remove(at));
    }
}
