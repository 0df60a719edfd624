package dev.rune.extension.watch.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system's file events, as hints of where to look. */
final class FolderEvents implements Closeable {
    /** These file systems accept a watch, and say nothing of what another machine writes. */
    private static final Pattern SILENT =
            Pattern.compile("nfs.*|cifs|smb.*|9p|v9fs|vboxsf|virtiofs|drvfs|fuse.*|prl_fs|fakeowner|ceph|lustre");

    private final Map<WatchKey, Set<Path>> folders = new ConcurrentHashMap<>();
    private final Set<Path> watched = ConcurrentHashMap.newKeySet();
    private @Nullable WatchService service;
    private volatile String whyIncomplete = "";

    FolderEvents(Path root) {
        try {
            service = FileSystems.getDefault().newWatchService();
            String type = Files.getFileStore(root).type();
            if (SILENT.matcher(type).matches() || service.getClass().getName().contains("Polling")) {
                whyIncomplete = "this system has no file events for " + type;
            }
        } catch (IOException e) {
            whyIncomplete = String.valueOf(e.getMessage());
        }
    }

    /** Says why events can't be relied on, or is empty. */
    String whyIncomplete() {
        return whyIncomplete;
    }

    void watch(Path folder) {
        if (service == null || !whyIncomplete.isEmpty() || !watched.add(folder)) {
            return;
        }
        try {
            WatchKey key = folder.register(
                    service,
                    StandardWatchEventKinds.ENTRY_CREATE,
                    StandardWatchEventKinds.ENTRY_DELETE,
                    StandardWatchEventKinds.ENTRY_MODIFY);
            // A link or a rename can give one folder several paths.
            folders.computeIfAbsent(key, first -> ConcurrentHashMap.newKeySet()).add(folder);
        } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException nothingToWatch) {
            watched.remove(folder);
        } catch (IOException e) {
            whyIncomplete = String.valueOf(e.getMessage());
        }
    }

    /** Waits for the first event, and returns the paths of all that have come. */
    Set<Path> take(long millis) throws InterruptedException {
        WatchService events = service;
        Set<Path> places = new TreeSet<>();
        if (events == null) {
            Thread.sleep(millis);
            return places;
        }
        for (WatchKey key = events.poll(millis, TimeUnit.MILLISECONDS); key != null; key = events.poll()) {
            Set<Path> paths = folders.getOrDefault(key, Set.of());
            for (WatchEvent<?> event : key.pollEvents()) {
                // An overflow has no context, so the whole folder is looked at.
                paths.forEach(folder ->
                        places.add(event.context() == null ? folder : folder.resolve((Path) event.context())));
                if (event.kind() != StandardWatchEventKinds.ENTRY_MODIFY && event.context() != null) {
                    paths.forEach(folder -> forget(folder.resolve((Path) event.context())));
                }
            }
            if (!key.reset()) {
                watched.removeAll(paths);
                places.addAll(paths);
                folders.remove(key);
            }
        }
        return places;
    }

    /** Another folder may now have this path, which then needs its own watch. */
    private void forget(Path path) {
        if (watched.remove(path)) {
            watched.removeIf(folder -> folder.startsWith(path));
        }
    }

    @Override
    public void close() throws IOException {
        if (service != null) {
            service.close();
        }
    }
}
