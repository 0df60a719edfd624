package dev.rune.wire;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/** Where test JVMs connect to Maven. */
interface Entrance extends Closeable {
    /** Returns the address that a ticket carries, and that a test JVM passes to {@link #enter}. */
    String address();

    /** Waits for the next JVM. Throws once the entrance is closed. */
    Line accept() throws IOException;

    /** Opens named pipes in the folder, or a loopback port on Windows and on file systems without pipes. */
    static Entrance open(Path folder) throws IOException {
        Entrance pipes = File.separatorChar == '/' ? PipeEntrance.open(folder) : null;
        return pipes != null ? pipes : new PortEntrance();
    }

    /** Connects a test JVM to the entrance at the address. */
    static Line enter(String address) throws IOException {
        return address.startsWith(PortEntrance.PREFIX) ? PortEntrance.enter(address) : PipeEntrance.enter(address);
    }
}
