package dev.rune.tuning;

import dev.rune.history.HomeFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Small records under {@code rune.home}, one file each. They only affect speed, so a lost one is no error. */
final class TuningStore {
    private static final String FORMAT = "1";

    private final Path folder;

    TuningStore(Path home) {
        folder = home.resolve("tuning");
    }

    /** Returns the record's figures by name. One that is absent, damaged or of another format gives 0. */
    ToLongFunction<String> read(String key) {
        Properties record = new Properties();
        try (InputStream in = Files.newInputStream(file(key))) {
            record.load(in);
        } catch (IOException | IllegalArgumentException unreadable) {
            record.clear();
        }
        return name -> {
            String figure = record.getProperty(name, "").trim();
            return FORMAT.equals(record.getProperty("format", "").trim()) && figure.matches("\\d{1,18}")
                    ? Long.parseLong(figure)
                    : 0;
        };
    }

    void write(String key, Map<String, Long> figures) throws IOException {
        List<String> lines = new ArrayList<>(List.of("format=" + FORMAT));
        new TreeMap<>(figures).forEach((name, figure) -> lines.add(name + "=" + figure));
        HomeFolder.replace(file(key), String.join("\n", lines) + "\n");
    }

    private Path file(String key) {
        return folder.resolve(key.replaceAll("[^\\w.-]", "_") + ".properties");
    }
}
