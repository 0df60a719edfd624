package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Where a test JVM finds Rune, and the secret that admits it. It travels in a file, to stay off the command line. */
public final class Ticket {
    private final InetSocketAddress address;
    private final String secret;

    public Ticket(InetSocketAddress address, String secret) {
        this.address = address;
        this.secret = secret;
    }

    public static Ticket read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file, UTF_8);
        return new Ticket(new InetSocketAddress(lines.get(0), Integer.parseInt(lines.get(1))), lines.get(2));
    }

    public void write(Path file) throws IOException {
        String host = address.getAddress().getHostAddress();
        Files.write(file, Arrays.asList(host, Integer.toString(address.getPort()), secret), UTF_8);
    }

    InetSocketAddress address() {
        return address;
    }

    String secret() {
        return secret;
    }
}
