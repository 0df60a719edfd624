package dev.rune.extension.watch;

import dev.rune.extension.watch.files.Saves;
import dev.rune.option.Options;
import dev.rune.report.watch.Keys;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the reasons for the next round, from the files and the keys. Each also cuts the running round short. */
final class Triggers implements Saves.Listener, Keys.Commands {
    private final Semaphore news = new Semaphore(0);
    private final Runnable cut;
    private final Consumer<String> remarks;
    private String wish = "";
    private boolean wantsFailed;
    private Optional<String> filter = Optional.empty();
    private volatile boolean isQuitting;
    private volatile @Nullable IOException fault;

    Triggers(Runnable cut, Consumer<String> remarks) {
        this.cut = cut;
        this.remarks = remarks;
    }

    /** Waits for any news, or for this long. */
    void await(long millis) throws InterruptedException {
        if (news.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
    }

    /** True if the watch is to end. Throws if it can't go on. */
    boolean isOver() throws IOException {
        IOException cause = fault;
        if (cause != null) {
            throw cause;
        }
        return isQuitting;
    }

    synchronized boolean anyWish() {
        return !wish.isEmpty();
    }

    /**
     * Returns what a key has asked for, or empty.
     *
     * @param options gets the options that keys have set for the round
     */
    synchronized String takeWish(Map<String, String> options) {
        filter.ifPresent(names -> options.put(Options.FILTER.name, names));
        if (wantsFailed) {
            options.put(Options.FAILED.name, "true");
        }
        String taken = wish;
        wish = "";
        wantsFailed = false;
        return taken;
    }

    void wish(String reason) {
        synchronized (this) {
            wish = reason;
        }
        saved();
    }

    @Override
    public void saved() {
        cut.run();
        news.release();
    }

    @Override
    public void remark(String text) {
        remarks.accept(text);
    }

    @Override
    public void failed(IOException cause) {
        fault = cause;
        saved();
    }

    @Override
    public void runAll() {
        filter("");
    }

    @Override
    public void runFailed() {
        synchronized (this) {
            wantsFailed = true;
        }
        wish("the tests that have failed");
    }

    @Override
    public void filter(String names) {
        synchronized (this) {
            filter = Optional.of(names);
            wantsFailed = false;
        }
        wish(names.isEmpty() ? "all tests" : "a new filter");
    }

    @Override
    public void rerun() {
        wish("a rerun");
    }

    @Override
    public void quit() {
        isQuitting = true;
        saved();
    }
}
