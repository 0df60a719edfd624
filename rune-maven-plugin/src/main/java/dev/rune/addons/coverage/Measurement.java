package dev.rune.addons.coverage;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jacoco.core.data.ExecutionDataReader;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.ExecutionDataWriter;

/** What a build or all its shards have measured, before it is analysed. */
public final class Measurement {
    /** The field of a shard's last event that holds its measurement. */
    public static final String FIELD = "coverage";

    private static final int FORMAT = 1;

    final ExecutionDataStore data = new ExecutionDataStore();
    final Map<String, ModuleCode> modules = new LinkedHashMap<>();

    /** The threshold of the build that measured. The merge needs it, as it does that build's exclusions. */
    final Optional<BigDecimal> failUnder;

    final String exclude;

    /** What the builds that measured ask of changed lines. */
    Optional<ChangeRule> changes = Optional.empty();

    Measurement(Optional<BigDecimal> failUnder, String exclude) {
        this.failUnder = failUnder;
        this.exclude = exclude;
    }

    /** Joins the measurements of one or more shards. Every shard has the class files, so the first copy is kept. */
    public static Measurement ofShards(List<JsonObject> shards) throws IOException {
        try {
            Measurement all = new Measurement(
                    shards.stream()
                            .filter(shard -> shard.has("failUnder"))
                            .map(shard -> shard.get("failUnder").getAsBigDecimal())
                            .max(Comparator.naturalOrder()),
                    shards.get(0).get("exclude").getAsString());
            for (JsonObject shard : shards) {
                all.addShard(shard);
            }
            return all;
        } catch (RuntimeException e) {
            throw new IOException("A shard's coverage is damaged: " + e, e);
        }
    }

    public JsonObject toJson() throws IOException {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        failUnder.ifPresent(percent -> json.addProperty("failUnder", percent));
        json.addProperty("exclude", exclude);
        changes.ifPresent(rule -> json.add("changes", rule.toJson()));
        ByteArrayOutputStream exec = new ByteArrayOutputStream();
        data.accept(new ExecutionDataWriter(exec));
        json.addProperty("data", Base64.getEncoder().encodeToString(exec.toByteArray()));
        JsonArray code = new JsonArray();
        for (ModuleCode module : modules.values()) {
            code.add(module.toJson());
        }
        json.add("modules", code);
        return json;
    }

    /** Returns a rule together with those that the measurement has. */
    ChangeRule with(ChangeRule rule) {
        return changes.map(rule::and).orElse(rule);
    }

    void add(ModuleCode module) {
        if (!module.classes.isEmpty()) {
            modules.putIfAbsent(module.id, module);
        }
    }

    /** Reads JaCoCo's format. Returns false if no JVM has written its data there. */
    static boolean read(byte[] exec, ExecutionDataStore target) throws IOException {
        AtomicBoolean anySession = new AtomicBoolean();
        ExecutionDataReader reader = new ExecutionDataReader(new ByteArrayInputStream(exec));
        reader.setSessionInfoVisitor(session -> anySession.set(true));
        reader.setExecutionDataVisitor(target);
        reader.read();
        return anySession.get();
    }

    private void addShard(JsonObject shard) throws IOException {
        if (shard.get("format").getAsInt() != FORMAT) {
            throw new IOException("A shard's coverage has the format " + shard.get("format") + ", and this Rune reads "
                    + FORMAT + ".");
        }
        read(Base64.getDecoder().decode(shard.get("data").getAsString()), data);
        if (shard.has("changes")) {
            changes = Optional.of(with(ChangeRule.fromJson(shard.getAsJsonObject("changes"))));
        }
        for (JsonElement json : shard.getAsJsonArray("modules")) {
            ModuleCode module = ModuleCode.fromJson(json.getAsJsonObject());
            add(module);
            // Only a shard that ran a module's tests knows what the project's own agent leaves out.
            requireNonNull(modules.get(module.id)).classes.keySet().retainAll(module.classes.keySet());
        }
    }
}
