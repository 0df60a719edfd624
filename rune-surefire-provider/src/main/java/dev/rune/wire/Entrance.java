package dev.rune.wire;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/** Where test JVMs connect to Maven. */
interface Entrance extends Closeable {
    /** What a ticket says, for {@link #enter}. */
    String address();

    /** Waits for the next JVM. Throws once the entrance is closed. */
    Line accept() throws IOException;

    /** Uses named pipes in the folder. Windows has none, and nor have some file systems, so there it uses a port. */
    static Entrance open(Path folder) throws IOException {
        Entrance pipes = File.separatorChar == '/' ? PipeEntrance.open(folder) : null;
        return pipes != null ? pipes : new PortEntrance();
    }

    /** The test JVM's side. */
    static Line enter(String address) throws IOException {
        return address.startsWith(PortEntrance.PREFIX) ? PortEntrance.enter(address) : PipeEntrance.enter(address);
    }
}
