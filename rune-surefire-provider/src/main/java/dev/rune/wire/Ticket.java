package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a test JVM finds Rune, the secret that admits it, and what it must know before it connects. It travels in a
 * file, to stay off the command line.
 */
public final class Ticket {
    private static final String UNTUNED = "untuned";

    /** This character separates class names, which can't contain it. */
    private static final String SEPARATOR = ";";

    final String address;
    final String secret;

    /** The folder of the file that the ticket was read from, which lasts until the build has been reported. */
    final @Nullable File folder;
    /** Tuning is off while one of these classes runs. Null means that the JVM is not tuned at all. */
    public final @Nullable Set<String> timedClasses;
    /** Classes that the JVM is not to find. The empty name stands for tests that an engine finds without a class. */
    public final Set<String> leftOut;

    /** The top-level classes that are to run first, in this order. */
    public final List<String> first;

    Ticket(String address, String secret) {
        this(address, secret, null, null, emptySet(), emptyList());
    }

    private Ticket(
            String address,
            String secret,
            @Nullable File folder,
            @Nullable Set<String> timedClasses,
            Set<String> leftOut,
            List<String> first) {
        this.first = first;
        this.folder = folder;
        this.address = address;
        this.secret = secret;
        this.timedClasses = timedClasses;
        this.leftOut = leftOut;
    }

    public static Ticket read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file, UTF_8);
        return new Ticket(
                lines.get(0),
                lines.get(1),
                file.toFile().getParentFile(),
                lines.get(2).equals(UNTUNED)
                        ? null
                        : new HashSet<>(Arrays.asList(lines.get(2).split(SEPARATOR, -1))),
                new HashSet<>(lines.subList(4, lines.size())),
                lines.get(3).isEmpty()
                        ? emptyList()
                        : Arrays.asList(lines.get(3).split(SEPARATOR, -1)));
    }

    public Ticket leavingOut(Set<String> owners) {
        return new Ticket(address, secret, folder, timedClasses, owners, first);
    }

    public Ticket startingWith(List<String> classes) {
        return new Ticket(address, secret, folder, timedClasses, leftOut, classes);
    }

    public Ticket tunedApartFrom(@Nullable Set<String> classes) {
        return new Ticket(address, secret, folder, classes, leftOut, first);
    }

    public void write(Path file) throws IOException {
        String timed = timedClasses == null ? UNTUNED : String.join(SEPARATOR, timedClasses) + SEPARATOR;
        List<String> lines = new ArrayList<>(Arrays.asList(address, secret, timed, String.join(SEPARATOR, first)));
        lines.addAll(leftOut);
        Files.write(file, lines, UTF_8);
    }
}
