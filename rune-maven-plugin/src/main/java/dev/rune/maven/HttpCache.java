package dev.rune.maven;

import dev.rune.cache.store.Server;
import dev.rune.progress.Activities;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.TransportListener;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.NoTransporterException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.jspecify.annotations.Nullable;

/**
 * A shared cache's server, through Maven's own transport, so that settings.xml supplies credentials and proxies. The
 * transports' own timeouts differ and miss a server that trickles, so each request runs on a thread that can be left.
 */
public final class HttpCache implements Server {
    /** The id of the server in settings.xml. */
    private static final String ID = "rune-cache";

    /** The longest that the build waits for the server. Each answer and each byte earns some of the time back. */
    private static final long PATIENCE_MILLIS = 4000;

    /** The wait after the first request that timed out, which is forgiven as a transport may pause before it retries. */
    private static final long SECOND_CHANCE_MILLIS = 1000;

    private static final long MILLIS_PER_ANSWER = 400;
    private static final long MIN_BYTES_PER_MILLI = 200;
    private static final long MAX_FILE_BYTES = 1L << 30;

    private final URI url;
    private final Callable<Transporter> connect;
    private final Consumer<String> warning;
    private final AtomicBoolean warned = new AtomicBoolean();
    private volatile @Nullable Transporter transporter;
    private volatile long patience;
    private volatile boolean givenUp;
    private volatile boolean forgiven;

    HttpCache(URI url, Callable<Transporter> connect, long patienceMillis, Consumer<String> warning) {
        this.url = url;
        this.connect = connect;
        this.warning = warning;
        patience = patienceMillis;
    }

    public static HttpCache of(URI url, MavenSession session, PlexusContainer container, Consumer<String> warning) {
        return new HttpCache(url, () -> transporter(url, session, container), PATIENCE_MILLIS, warning);
    }

    @Override
    public boolean get(String name, Path target) {
        Progress progress = new Progress(0);
        try {
            return await(progress, () -> {
                Transporter transport = transporter();
                try {
                    transport.get(new GetTask(URI.create(name))
                            .setDataFile(target.toFile())
                            .setListener(progress));
                    return true;
                } catch (Exception e) {
                    if (transport.classify(e) == Transporter.ERROR_NOT_FOUND) {
                        return false;
                    }
                    throw e;
                }
            });
        } catch (ExecutionException e) {
            warn("did not serve a file, which counts as a miss: " + e.getMessage());
            return false;
        }
    }

    @Override
    public boolean put(String name, Path source) {
        // Maven 4's transport reports a whole file as sent before it starts to send it.
        Progress progress = new Progress(source.toFile().length() / MIN_BYTES_PER_MILLI);
        try {
            return await(progress, () -> {
                transporter()
                        .put(new PutTask(URI.create(name))
                                .setDataFile(source.toFile())
                                .setListener(progress));
                return true;
            });
        } catch (ExecutionException e) {
            warn("did not take a file, so its entry is not shared: " + e.getMessage());
            return false;
        }
    }

    @Override
    public void sentDamaged(String name) {
        warn("sent a damaged file, which counts as a miss: " + name);
    }

    /** Closes the transport without waiting, since an abandoned request may still hold it. */
    public void close() {
        givenUp = true;
        Transporter open = transporter;
        if (open != null) {
            start(open::close);
        }
    }

    private boolean await(Progress progress, Callable<Boolean> request) throws ExecutionException {
        if (givenUp) {
            return false;
        }
        FutureTask<Boolean> answer = new FutureTask<>(request);
        start(answer);
        try {
            while (progress.millisLeft() > 0) {
                try {
                    return answer.get(progress.millisLeft(), TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    // Bytes that arrived meanwhile have moved the deadline.
                }
            }
            givenUp |= forgiven;
            forgiven = true;
            warn("is too slow. Rune goes on without a file, and after another such request without the server.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            long left = progress.millisLeft();
            patience = left > 0 ? Math.min(PATIENCE_MILLIS, left + MILLIS_PER_ANSWER) : SECOND_CHANCE_MILLIS;
        }
        answer.cancel(true);
        return false;
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(work, "rune-shared-cache");
        thread.setDaemon(true);
        thread.start();
    }

    private synchronized Transporter transporter() throws Exception {
        if (transporter == null) {
            transporter = connect.call();
        }
        return transporter;
    }

    private static Transporter transporter(URI url, MavenSession session, PlexusContainer container)
            throws ComponentLookupException, NoTransporterException {
        DefaultRepositorySystemSession settings = new DefaultRepositorySystemSession(session.getRepositorySession());
        // After a 429 or a 503, Maven 3.9 and 4 would wait five seconds and ask again.
        settings.setConfigProperty("aether.connector.http.retryHandler.serviceUnavailable", "");
        settings.setConfigProperty("aether.transport.http.retryHandler.serviceUnavailable", "");
        // The server is set up as a deployment repository, so that no mirror stands in for it.
        RemoteRepository repository = container
                .lookup(RepositorySystem.class)
                .newDeploymentRepository(settings, new RemoteRepository.Builder(ID, "default", url.toString()).build());
        return container.lookup(TransporterProvider.class).newTransporter(settings, repository);
    }

    private void warn(String text) {
        if (!warned.getAndSet(true)) {
            warning.accept("The shared cache at " + url + " " + text.replaceFirst("(\\w+\\.)+\\w+Exception: ", ""));
        }
    }

    private final class Progress extends TransportListener {
        private final AtomicLong deadline;
        private long bytes;

        Progress(long extraMillis) {
            deadline = new AtomicLong(Activities.now() + patience + extraMillis);
        }

        long millisLeft() {
            return deadline.get() - Activities.now();
        }

        @Override
        public void transportProgressed(ByteBuffer data) throws TransferCancelledException {
            long earned = data.remaining() / MIN_BYTES_PER_MILLI;
            bytes += data.remaining();
            deadline.updateAndGet(due -> Math.max(due, Math.min(due + earned, Activities.now() + PATIENCE_MILLIS)));
            if (givenUp || bytes > MAX_FILE_BYTES) {
                throw new TransferCancelledException(givenUp ? "it was given up" : "a file is larger than 1 GB");
            }
        }
    }
}
