package dev.rune.report.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.maven.ForkErrors;
import dev.rune.provider.surefire.Reflect;
import dev.rune.report.Completion;
import dev.rune.report.Dispatcher;
import dev.rune.report.Reporter;
import dev.rune.report.WriteQueue;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        Terminal log = (kind, text) -> write(kind + " " + text.strip());
        QueuedTerminal terminal = new QueuedTerminal(log, folder.resolve("overflow"));
        try (WriteQueue queue = terminal.queue) {
            Dispatcher dispatcher = new Dispatcher(
                    List.of(new ConsoleReporter(
                            terminal,
                            new ConsoleStyle(Set.of(), Optional.empty()),
                            lines -> lines.forEach(terminal::error))),
                    queue);
            dispatcher.notice("café");
            stalled.join();
            Thread ending =
                    new Thread(() -> dispatcher.executionFinished(Results.CORE, List.of(), 1, Completion.COMPLETE));
            ending.start();
            dispatcher.logged(Reporter.Level.ERROR, "Surefire's");
            ForkErrors errors = ForkErrors.install(text -> terminal.write(Terminal.Kind.ERR, text));
            Thread copier = new Thread(() -> System.err.println("the JVM's"), "fork-1-err-thread");
            copier.start();
            copier.join();
            errors.uninstall();
            assertThat(written).isEmpty();

            resumed.complete(true);
            ending.join();
            assertThat(written).startsWith("INFO café");
            dispatcher.runFinished(false, false);
            assertThat(written).containsExactly("INFO café", "ERROR Surefire's", "ERR the JVM's");
        }
    }

    @Test
    void noTestWaitsForTheLiveBars() throws Exception {
        Screen screen = Reflect.proxy(Screen.class, (method, given) -> switch (method.getName()) {
            case "rows", "columns" -> 80;
            case "write" -> write("frame");
            case "writeIfKilled" -> (Runnable) () -> {};
            default -> false;
        });
        Terminal unused = (kind, text) -> {};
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
