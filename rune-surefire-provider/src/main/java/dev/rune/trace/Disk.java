package dev.rune.trace;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tracer's own look at files. It makes no File and calls no static method of Files or Path, because a test may be
 * mocking those on this very thread.
 */
final class Disk {
    private static final FileSystem FILES = FileSystems.getDefault();
    private static final DirectoryStream.Filter<Path> ALL = new DirectoryStream.Filter<Path>() {
        @Override
        public boolean accept(Path entry) {
            return true;
        }
    };

    private Disk() {}

    /** Returns a file's attributes, or null if nothing is at the path. */
    static @Nullable BasicFileAttributes stat(String path, LinkOption... options) {
        try {
            return FILES.provider().readAttributes(FILES.getPath(path), BasicFileAttributes.class, options);
        } catch (IOException | InvalidPathException absent) {
            return null;
        }
    }

    /** True if anything is at the path, even a link that leads nowhere. */
    static boolean has(String path) {
        return stat(path, LinkOption.NOFOLLOW_LINKS) != null;
    }

    static boolean isWritable(String path) {
        try {
            FILES.provider().checkAccess(FILES.getPath(path), AccessMode.WRITE);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    /** Returns the names in a folder, or none if the path is not a folder that can be listed. */
    static List<String> names(String path) {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> folder = FILES.provider().newDirectoryStream(FILES.getPath(path), ALL)) {
            for (Path child : folder) {
                names.add(String.valueOf(child.getFileName()));
            }
        } catch (IOException | DirectoryIteratorException | InvalidPathException noFolder) {
            names.clear();
        }
        return names;
    }

    /** Follows the links in as much of an absolute path as exists. */
    static String real(String path) {
        try {
            return FILES.getPath(path).toRealPath().toString();
        } catch (IOException | InvalidPathException absent) {
            return path.length() <= 1 ? path : normal(real(parent(path)) + "/" + lastName(path));
        }
    }

    static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Removes dots and doubled slashes from a path. Path.normalize would refuse some names that java.io accepts. */
    static String normal(String path) {
        if (!path.contains("/.") && !path.contains("//") && !path.endsWith("/")) {
            return path;
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }

    static boolean isWithin(Set<String> folders, String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (folders.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    /** True for the kernel's files under /proc, /sys and /dev, which a build can neither store nor compare. */
    static boolean isDevice(String path) {
        String folder = path + "/";
        return folder.startsWith("/proc/")
                || folder.startsWith("/sys/")
                || (folder.startsWith("/dev/") && !folder.startsWith("/dev/shm/"));
    }
}
