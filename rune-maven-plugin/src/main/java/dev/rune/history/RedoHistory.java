package dev.rune.history;

import com.google.gson.JsonPrimitive;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Remembers the modules whose goals had to run twice. For a week, such a module does not run ahead of its turn. */
public final class RedoHistory {
    private static final String KIND = "redone";
    private static final String UNTIL = "waitsUntil";
    private static final Duration WAIT = Duration.ofDays(7);

    private final HomeFolder home;
    private final Clock clock;

    public RedoHistory(HomeFolder home, Clock clock) {
        this.home = home;
        this.clock = clock;
    }

    public boolean mustWait(String module) {
        return home.read(KIND, module, record -> Instant.parse(record.get(UNTIL).getAsString()))
                .filter(clock.instant()::isBefore)
                .isPresent();
    }

    public void add(String module) {
        home.write(
                KIND,
                module,
                UNTIL,
                new JsonPrimitive(clock.instant().plus(WAIT).toString()));
    }
}
