package dev.rune.it.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs contenders under mvnd, each with a daemon of its own. A daemon's CPU time and memory are not measured. */
final class Daemons implements AutoCloseable {
    static final String MVND = System.getProperty("benchmark.mvnd", "");

    private final Path scratch;
    private final List<String> storages = new ArrayList<>();

    Daemons(Path scratch) {
        this.scratch = scratch;
    }

    /** Returns no contender unless the path of mvnd is given. */
    List<Contender> of(Contender... plain) {
        return Stream.of(plain)
                .filter(any -> !MVND.isEmpty())
                .map(this::underMvnd)
                .toList();
    }

    private Contender underMvnd(Contender plain) {
        String storage = "-Dmvnd.daemonStorage=" + scratch.resolve("daemon-" + plain.name());
        storages.add(storage);
        return new Contender(plain.name() + ", mvnd", Path.of(MVND), plain.extension(), List.of(storage));
    }

    void stop() throws IOException {
        for (String storage : storages) {
            new ProcessBuilder(MVND, storage, "--stop")
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        }
    }

    @Override
    public void close() throws IOException {
        stop();
    }
}
