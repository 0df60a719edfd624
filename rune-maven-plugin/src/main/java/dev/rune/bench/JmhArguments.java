package dev.rune.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What {@code rune.args} says to JMH. */
public final class JmhArguments {
    private final List<String> passedOn;
    private final Optional<String> resultFile;

    /** JMH runs once for each benchmark, and Rune joins the results. So it is Rune that writes the file of {@code -rff}. */
    public JmhArguments(List<String> written) throws IOException {
        passedOn = new ArrayList<>(written);
        resultFile = take("-rff");
        String format = take("-rf").orElse("json");
        if (!format.equalsIgnoreCase("json")) {
            throw new IOException(
                    "rune.args has -rf " + format + ", but rune:bench writes only JMH's JSON (rune.bench.json).");
        }
        // Otherwise JMH exits 0 after a benchmark has thrown.
        take("-foe");
    }

    public Optional<String> resultFile() {
        return resultFile;
    }

    List<String> of(String benchmark, Path results) {
        String name = Pattern.quote(benchmark) + "$";
        // A pattern among the user's arguments would otherwise add its matches to every start.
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
