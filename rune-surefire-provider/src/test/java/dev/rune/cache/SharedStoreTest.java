package dev.rune.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.rune.cache.store.Server;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedStoreTest {
    @TempDir
    Path scratch;

    private final MemoryServer server = new MemoryServer();

    @ParameterizedTest
    @CsvSource({
        "DB_PASSWORD, hunter2, false",
        "DB_URL, postgres://shop:abc@db, false",
        "API_TOKEN, 6f1ed002ab5595859014ebf0, true"
    })
    void aHashOfASecretIsSharedOnlyIfTheSecretIsTooLongToGuess(String name, String value, boolean isShared)
            throws IOException {
        Checkout a = agent(name, value);
        a.run(() -> a.notes(Access.Kind.VARIABLE, name, ""));

        assertThat(a.lookUp()).isEqualTo("hit");
        assertThat(server.files.isEmpty()).isEqualTo(!isShared);
        assertThat(agent(name, value).lookUp().equals("hit")).isEqualTo(isShared);
    }

    @Test
    void aRefusedUploadCostsOnlyItsEntry() throws IOException {
        server.refusesNextUpload = true;
        push("refused");
        push("taken");

        assertThat(agent("V", "refused").lookUp()).isNotEqualTo("hit");
        assertThat(agent("V", "taken").lookUp()).isEqualTo("hit");
    }

    @Test
    void anIndexThatIsRefusedOnceKeepsItsOtherEntries() throws IOException {
        push("first");
        Checkout a = agent("V", "second");
        a.run(() -> {
            a.notes(Access.Kind.VARIABLE, "V", "");
            a.running.restore();
            server.refusesNextDownload = true;
        });

        assertThat(server.refusesNextDownload).isFalse();
        assertThat(agent("V", "first").lookUp()).isEqualTo("hit");
        assertThat(agent("V", "second").lookUp()).isEqualTo("hit");
    }

    private void push(String version) throws IOException {
        Checkout a = agent("V", version);
        a.run(() -> a.notes(Access.Kind.VARIABLE, "V", ""));
    }

    private Checkout agent(String variable, String value) throws IOException {
        Path machine = Files.createTempDirectory(scratch, "agent");
        Checkout agent = new Checkout(machine.resolve("a"), machine.resolve("home"));
        agent.server = server;
        agent.environment.put(variable, value);
        return agent;
    }

    private static final class MemoryServer implements Server {
        final Map<String, byte[]> files = new HashMap<>();
        boolean refusesNextDownload;
        boolean refusesNextUpload;

        @Override
        public boolean get(String name, Path target) {
            boolean serves = files.containsKey(name) && !refusesNextDownload;
            refusesNextDownload = false;
            if (serves) {
                assertDoesNotThrow(() -> Files.write(target, files.get(name)));
            }
            return serves;
        }

        @Override
        public boolean put(String name, Path source) {
            boolean takes = !refusesNextUpload;
            refusesNextUpload = false;
            if (takes) {
                files.put(name, assertDoesNotThrow(() -> Files.readAllBytes(source)));
            }
            return takes;
        }

        @Override
        public void sentDamaged(String name) {
            throw new AssertionError(name + " is damaged");
        }
    }
}
