package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.rune.model.TestCase;
import dev.rune.report.Execution;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a file that {@code rune.json} has written. */
public final class Events {
    private static final long MAX_BYTES = 1L << 30;
    private static final int FORMAT = 1;

    private Events() {}

    /**
     * Gives the reader each event. A last line that was cut off is left out.
     *
     * @throws IOException with a message that completes "Cannot use the file: "
     */
    public static void read(Path file, Consumer<JsonObject> reader) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("there is no such file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException("it is larger than 1 GB");
        }
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            boolean started = false;
            int number = 0;
            int damaged = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                if (line.replace("\uFEFF", "").isBlank()) {
                    continue;
                }
                if (damaged > 0) {
                    throw new IOException("line " + damaged + " is damaged");
                }
                JsonObject event = parse(line);
                if (!started) {
                    checkStart(event);
                    started = true;
                }
                if (event == null) {
                    damaged = number;
                } else {
                    pass(event, reader, number);
                }
            }
            if (!started) {
                throw new IOException("it is empty");
            }
        }
    }

    /** Returns a field's text, or empty if the field is absent. */
    public static String text(JsonObject event, String field) {
        return event.has(field) ? event.get(field).getAsString() : "";
    }

    /** Returns a field's number, or 0 if the field is absent. It is limited to a range in which sums can't overflow. */
    public static int number(JsonObject event, String field) {
        return event.has(field)
                ? (int) Math.max(0, Math.min(Integer.MAX_VALUE, event.get(field).getAsLong()))
                : 0;
    }

    public static boolean flag(JsonObject event, String field) {
        return event.has(field) && event.get(field).getAsBoolean();
    }

    public static List<JsonObject> objects(JsonObject event, String field) {
        return event.has(field)
                ? event.getAsJsonArray(field).asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .collect(toList())
                : List.of();
    }

    public static List<String> texts(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .collect(toList());
    }

    /** The groups of classes that an entry of {@code executions} keeps together. */
    public static List<List<String>> together(JsonObject entry) {
        return entry.getAsJsonArray("together").asList().stream()
                .map(Events::texts)
                .collect(toList());
    }

    /** Returns the event's module as {@code group:artifact}. */
    public static String module(JsonObject event) {
        return text(event, "group") + ":" + text(event, "module");
    }

    /** Returns the event's execution as history names it. */
    public static String execution(JsonObject event) {
        return (flag(event, "failsafe") ? Execution.FAILSAFE_KEY : Execution.SUREFIRE_KEY) + text(event, "execution");
    }

    /** The top-level class to which a test's event belongs. */
    public static String unit(JsonObject event) {
        return TestCase.topLevel(text(event, event.has("unit") ? "unit" : "class"));
    }

    private static @Nullable JsonObject parse(String line) {
        try {
            JsonObject event = JsonParser.parseString(line).getAsJsonObject();
            return text(event, "type").isEmpty() ? null : event;
        } catch (RuntimeException noEvent) {
            return null;
        }
    }

    private static void checkStart(@Nullable JsonObject event) throws IOException {
        if (event == null || !text(event, "type").equals("run-started")) {
            throw new IOException("it does not start with Rune's event run-started");
        }
        if (!new JsonPrimitive(FORMAT).equals(event.get("format"))) {
            throw new IOException("its format is " + event.get("format") + ", and this Rune reads " + FORMAT);
        }
    }

    private static void pass(JsonObject event, Consumer<JsonObject> reader, int line) throws IOException {
        try {
            reader.accept(event);
        } catch (RuntimeException e) {
            throw new IOException("line " + line + " is damaged", e);
        }
    }
}
