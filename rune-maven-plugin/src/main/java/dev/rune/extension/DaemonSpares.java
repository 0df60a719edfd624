package dev.rune.extension;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.run.pool.Spares;
import dev.rune.session.TempFolder;
import dev.rune.spec.BuildSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Keeps test JVMs ready from one {@code rune:test} to the next, in a daemon of mvnd's. */
final class DaemonSpares {
    /** A daemon stays for hours, and its spares hold memory. */
    private static final long IDLE_MINUTES = 20;

    private @Nullable TempFolder folder;
    private @Nullable Spares spares;
    private CompletableFuture<Void> expiry = new CompletableFuture<>();

    /** Returns the spares if this build may use them, and otherwise ends them. */
    synchronized Optional<Spares> buildBegins(MavenSession session, MavenOptions maven, BuildSpec build)
            throws IOException, InterruptedException {
        expiry.cancel(false);
        boolean wanted = MavenRuntime.isMvnd(session)
                && build.request.isOnlyForTests
                && !build.tasks.contains("clean")
                && build.options.get(Options.SHARD).isEmpty();
        if (folder != null && !(wanted && Files.isDirectory(folder.path))) {
            close();
        }
        if (wanted && spares == null) {
            folder = new TempFolder(maven.path(Options.HOME).orElseThrow(), Modules.root(session));
            spares = Spares.ofDaemon(folder.path);
        }
        if (spares != null) {
            spares.awaitReady();
        }
        return Optional.ofNullable(spares);
    }

    synchronized void buildEnded() {
        if (spares != null) {
            expiry = CompletableFuture.runAsync(
                    this::expire, CompletableFuture.delayedExecutor(IDLE_MINUTES, TimeUnit.MINUTES));
        }
    }

    private synchronized void expire() {
        try {
            if (!expiry.isCancelled()) {
                close();
            }
        } catch (IOException e) {
            LoggerFactory.getLogger("dev.rune").debug("Could not end the spare JVMs.", e);
        }
    }

    private void close() throws IOException {
        if (spares != null && folder != null) {
            spares.close();
            folder.close();
        }
        spares = null;
        folder = null;
    }
}
