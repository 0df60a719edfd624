package dev.rune.addons.coverage;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Optional;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ICoverageNode;

/** Coverage as JSON. Fields may be added, never removed. */
final class CoverageJson {
    private static final int FORMAT = 1;

    private CoverageJson() {}

    static JsonObject of(Analysis analysis, Optional<ChangedCoverage> changed) {
        JsonObject all = new JsonObject();
        all.addProperty("format", FORMAT);
        all.add("total", withCounters(new JsonObject(), analysis.total));
        JsonArray files = new JsonArray();
        Gson gson = new Gson();
        for (SourceFile file : analysis.files) {
            JsonObject json = new JsonObject();
            json.addProperty("path", file.path);
            json.addProperty("module", file.module);
            withCounters(json, file.coverage).add("missing", gson.toJsonTree(file.missedRanges()));
            files.add(json);
        }
        all.add("files", files);
        changed.ifPresent(known -> all.add("changed", of(known)));
        return all;
    }

    private static JsonObject of(ChangedCoverage changed) {
        JsonObject json = new JsonObject();
        json.addProperty("base", changed.base);
        json.add("lines", of(changed.counter()));
        JsonArray files = new JsonArray();
        changed.lines.missed.forEach((path, ranges) -> {
            JsonObject file = new JsonObject();
            file.addProperty("path", path);
            file.add("missing", new Gson().toJsonTree(ranges));
            files.add(file);
        });
        json.add("files", files);
        return json;
    }

    private static JsonObject withCounters(JsonObject json, ICoverageNode node) {
        json.add("lines", of(node.getLineCounter()));
        json.add("methods", of(node.getMethodCounter()));
        json.add("branches", of(node.getBranchCounter()));
        return json;
    }

    private static JsonObject of(ICounter counter) {
        JsonObject json = new JsonObject();
        json.addProperty("covered", counter.getCoveredCount());
        json.addProperty("total", counter.getTotalCount());
        json.addProperty("percent", Analysis.percent(counter));
        return json;
    }
}
