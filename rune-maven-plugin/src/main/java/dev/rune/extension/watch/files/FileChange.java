package dev.rune.extension.watch.files;

import java.nio.file.Path;

/** One file that is not as it was at the last look. */
public final class FileChange {
    /** What has become of the file. */
    public enum Kind {
        NEW,
        EDITED,
        GONE,
        /** The file was written again with the same content. */
        TOUCHED
    }

    public final Path file;
    public final Kind kind;

    FileChange(Path file, Kind kind) {
        this.file = file;
        this.kind = kind;
    }
}
