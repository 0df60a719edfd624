package dev.rune.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.dispatch.Completion;
import dev.rune.dispatch.Dispatcher;
import dev.rune.dispatch.Reporter;
import dev.rune.maven.ForkErrors;
import dev.rune.model.StandardStream;
import dev.rune.provider.surefire.Reflect;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A call that waited for the console would never return here, and the timeout would fail the test. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledConsoleTest {
    private final CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final List<String> written = new CopyOnWriteArrayList<>();

    @Test
    void onlyTheEndOfAnExecutionWaitsForTheLog(@TempDir Path folder) throws Exception {
        Terminal log = Reflect.proxy(Terminal.class, (method, given) -> write(method.getName() + List.of(given)));
        try (QueuedTerminal terminal = new QueuedTerminal(log, folder.resolve("overflow"))) {
            Dispatcher dispatcher = new Dispatcher(List.of(new ConsoleReporter(terminal)), terminal);
            dispatcher.notice("café");
            stalled.join();
            Thread ending =
                    new Thread(() -> dispatcher.executionFinished(Results.CORE, List.of(), 1, Completion.COMPLETE));
            ending.start();
            dispatcher.logged(Reporter.Level.ERROR, "Surefire's");
            ForkErrors errors = ForkErrors.install(text -> terminal.passThrough(StandardStream.ERR, text));
            Thread copier = new Thread(() -> System.err.println("the JVM's"), "fork-1-err-thread");
            copier.start();
            copier.join();
            errors.uninstall();
            assertThat(written).isEmpty();

            resumed.complete(true);
            ending.join();
            assertThat(written).startsWith("info[café]");
            dispatcher.runFinished(false, false);
            assertThat(written)
                    .containsExactly(
                            "info[café]",
                            "error[Surefire's]",
                            "passThrough[ERR, the JVM's" + System.lineSeparator() + "]");
        }
    }

    @Test
    void noTestWaitsForTheLiveBars() throws Exception {
        Screen screen = Reflect.proxy(Screen.class, (method, given) -> switch (method.getName()) {
            case "rows", "columns" -> 80;
            case "write" -> write("frame");
            default -> false;
        });
        Terminal unused = Reflect.proxy(Terminal.class, (method, given) -> null);
        try (ProgressReporter reporter = new ProgressReporter(unused, Optional.of(screen), () -> 0)) {
            Thread drawing = new Thread(reporter::tick);
            drawing.start();
            stalled.join();
            reporter.testStarted(Results.CORE, Results.test("shop.CartTest", "adds"));
            assertThat(written).isEmpty();

            resumed.complete(true);
            drawing.join();
            assertThat(written).containsExactly("frame");
        }
    }

    private boolean write(String text) {
        stalled.complete(true);
        resumed.join();
        return written.add(text);
    }
}
