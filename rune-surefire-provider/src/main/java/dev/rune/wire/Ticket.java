package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptySet;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where a test JVM finds Rune, and the secret that admits it. It travels in a file, to stay off the command line. */
public final class Ticket {
    private final InetSocketAddress address;
    private final String secret;
    private final Set<String> leftOut;

    public Ticket(InetSocketAddress address, String secret) {
        this(address, secret, emptySet());
    }

    private Ticket(InetSocketAddress address, String secret, Set<String> leftOut) {
        this.leftOut = leftOut;
        this.address = address;
        this.secret = secret;
    }

    public static Ticket read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file, UTF_8);
        return new Ticket(
                new InetSocketAddress(lines.get(0), Integer.parseInt(lines.get(1))),
                lines.get(2),
                new HashSet<>(lines.subList(3, lines.size())));
    }

    public Ticket leavingOut(Set<String> owners) {
        return new Ticket(address, secret, owners);
    }

    /** Classes that the JVM is not to find. The empty name stands for tests that an engine finds without a class. */
    public Set<String> leftOut() {
        return leftOut;
    }

    public void write(Path file) throws IOException {
        String host = address.getAddress().getHostAddress();
        List<String> lines = new ArrayList<>(Arrays.asList(host, Integer.toString(address.getPort()), secret));
        lines.addAll(leftOut);
        Files.write(file, lines, UTF_8);
    }

    InetSocketAddress address() {
        return address;
    }

    String secret() {
        return secret;
    }
}
