package dev.rune.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Puts Rune's provider in front of the one that Surefire chose, by editing the properties file that Surefire's booter
 * is about to read. Surefire has by then resolved its provider, engines and module options as it always does.
 *
 * <p>This runs before every test JVM's main method, so it avoids lambdas and regular expressions, which are slow to load.
 */
public final class ProviderAgent {
    /** The agent adds these three properties to those that Surefire gives its provider. */
    public static final String TICKET = "dev.rune.ticket";

    public static final String DELEGATE = "dev.rune.delegate";
    public static final String FORK_NUMBER = "dev.rune.forkNumber";

    private static final String PROVIDER = "providerConfiguration";
    private static final String DUMP_NAME_MARK = "-jvmRun";

    private static boolean started;

    private ProviderAgent() {}

    /** The extension passes a ticket file's URI. A user passes no argument, which only starts the cache's tracer. */
    public static void premain(@Nullable String ticketUri, Instrumentation jvm) throws IOException {
        if (ticketUri != null && ticketUri.startsWith(Measuring.PREFIX)) {
            Measuring.start(ticketUri, jvm);
            return;
        }
        String command = System.getProperty("sun.java.command", "");
        // Skip a JVM that a test started with these options, and the user's copy of the agent after the extension's.
        if (!command.contains(DUMP_NAME_MARK) || started) {
            return;
        }
        started = true;
        File runnersFolder = requireNonNull(booterFile(command).getParentFile());
        if (ticketUri == null || ticketUri.isEmpty()) {
            Tracing.start(jvm, runnersFolder);
        } else {
            boolean legacy =
                    ClassLoader.getSystemResource("org/apache/maven/surefire/api/provider/SurefireProvider.class")
                            == null;
            install(command, ticketUri, "dev.rune.provider." + (legacy ? "LegacyRuneProvider" : "RuneProvider"));
            Tracing.startIfAsked(jvm, runnersFolder, new File(URI.create(ticketUri)));
        }
    }

    /** The jar that has this agent. */
    public static File jar() {
        return new File(URI.create(ProviderAgent.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    /** Edits the booter file. The command is: main class or jar, temp folder, dump name, booter file, properties file. */
    static void install(String command, String ticketUri, String runeProvider) throws IOException {
        File file = booterFile(command);
        Properties booter = new Properties();
        try (InputStream in = new FileInputStream(file)) {
            booter.load(in);
        }
        String chosen = booter.getProperty(PROVIDER);
        if (chosen == null) {
            throw unknownSurefire(file + " names no provider");
        }
        if (!chosen.equals(runeProvider)) {
            booter.setProperty(DELEGATE, chosen);
        }
        booter.setProperty(PROVIDER, runeProvider);
        booter.setProperty(TICKET, ticketUri);
        booter.setProperty(FORK_NUMBER, fromForkNumber(command)[0]);
        // Properties.store writes the date, which would fix the default time zone before user.timezone is set.
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(escaped(booter).getBytes(UTF_8));
        }
    }

    private static String[] fromForkNumber(String command) {
        return command.substring(command.lastIndexOf(DUMP_NAME_MARK) + DUMP_NAME_MARK.length())
                .split(" ", -1);
    }

    /** Finds the booter file. The jar's path and the folder's may hold spaces, so each space is tried as the divide. */
    private static File booterFile(String command) throws IOException {
        String mainAndFolder = command.substring(0, command.lastIndexOf(' ', command.lastIndexOf(DUMP_NAME_MARK)));
        String name = fromForkNumber(command)[1];
        for (int space = mainAndFolder.indexOf(' '); space >= 0; space = mainAndFolder.indexOf(' ', space + 1)) {
            File candidate = new File(mainAndFolder.substring(space + 1), name);
            if (candidate.isFile()) {
                return candidate;
            }
        }
        throw unknownSurefire(name + " is not where '" + mainAndFolder + "' says");
    }

    private static String escaped(Properties properties) {
        StringBuilder text = new StringBuilder();
        for (String name : properties.stringPropertyNames()) {
            escape(name, text);
            text.append('=');
            escape(properties.getProperty(name), text);
            text.append('\n');
        }
        return text.toString();
    }

    private static void escape(String value, StringBuilder text) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c > ' ' && c <= '~' && "\\=:#!".indexOf(c) < 0) {
                text.append(c);
            } else {
                text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            }
        }
    }

    private static IOException unknownSurefire(String detail) {
        return new IOException("Rune does not know how this Surefire starts its JVMs (" + detail
                + "). Run with -Drune.skip to use Surefire alone.");
    }
}
