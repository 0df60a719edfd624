package dev.rune.kinds.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rune.report.console.Table;
import dev.rune.report.files.ReportFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** What JMH has measured in one build. */
final class BenchResults {

    private final List<Path> files = new CopyOnWriteArrayList<>();

    /** Writes JMH's JSON for all benchmarks that ended, and returns a table of them. */
    List<String> report(Optional<Path> target) throws IOException {
        JsonArray all = new JsonArray();
        for (Path file : files) {
            // JMH makes the file when it starts, and fills it when it has ended well.
            String json = new String(Files.readAllBytes(file), UTF_8).strip();
            all.addAll(json.endsWith("]") ? JsonParser.parseString(json).getAsJsonArray() : new JsonArray());
        }
        if (target.isPresent()) {
            ReportFiles.write(
                    target.get(),
                    out -> out.write(new GsonBuilder()
                                    .setPrettyPrinting()
                                    .disableHtmlEscaping()
                                    .create()
                                    .toJson(all) + "\n"));
        }
        Table table = new Table("llrrl", "Benchmark", "Mode", "Score", "Error", "Unit");
        for (JsonElement each : all) {
            JsonObject result = each.getAsJsonObject();
            JsonObject metric = result.getAsJsonObject("primaryMetric");
            String parameters =
                    requireNonNullElse(result.getAsJsonObject("params"), new JsonObject()).entrySet().stream()
                            .map(parameter -> " " + parameter.getKey() + "="
                                    + parameter.getValue().getAsString())
                            .collect(joining());
            table.add(
                    result.get("benchmark").getAsString() + parameters,
                    result.get("mode").getAsString(),
                    number(metric.get("score")),
                    number(metric.get("scoreError")),
                    metric.get("scoreUnit").getAsString());
        }
        return all.isEmpty() ? List.of() : table.lines();
    }

    Path newFile(Path tempFolder) throws IOException {
        Path file = Files.createTempFile(tempFolder, "jmh", ".json");
        files.add(file);
        return file;
    }

    /** Formats a number, or returns empty for the text that JMH gives as the error of a single measurement. */
    private static String number(JsonElement value) {
        return value.getAsJsonPrimitive().isNumber()
                ? String.format(Locale.ROOT, Math.abs(value.getAsDouble()) < 1 ? "%.3g" : "%,.3f", value.getAsDouble())
                : "";
    }
}
