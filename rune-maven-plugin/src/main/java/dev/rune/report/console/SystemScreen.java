package dev.rune.report.console;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The terminal that Maven's standard output goes to. */
public final class SystemScreen implements Screen {
    /** This command prints the terminal's size, and fails if standard output is not a terminal. Java can tell neither. */
    private static final String SIZE = "test -t 1 && stty size <&1 >&2";

    private static final Pattern ROWS_AND_COLUMNS = Pattern.compile("([1-9]\\d{0,4}) ([1-9]\\d{0,4})\\s*");

    private final Consumer<byte[]> output;
    private final boolean colour;
    private int rows = 24;
    private int columns = 80;

    private SystemScreen(Consumer<byte[]> output, boolean colour) {
        this.output = output;
        this.colour = colour;
    }

    /** Returns the screen, or empty for a pipe, a file, a dumb terminal or a CI server. */
    public static Optional<Screen> open(
            UnaryOperator<@Nullable String> environment, boolean mavenHasColour, Consumer<byte[]> output) {
        UnaryOperator<String> variable = name -> requireNonNullElse(environment.apply(name), "");
        if (variable.apply("TERM").equals("dumb")
                || !variable.apply("CI").matches("(?i)|false|0")
                || !variable.apply("JENKINS_URL").isEmpty()) {
            return Optional.empty();
        }
        SystemScreen screen = new SystemScreen(
                output, mavenHasColour && variable.apply("NO_COLOR").isEmpty());
        return screen.askForSize() ? Optional.of(screen) : Optional.empty();
    }

    @Override
    public void measure() {
        askForSize();
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public boolean hasColour() {
        return colour;
    }

    @Override
    public boolean hasUnicode() {
        return isUnicode();
    }

    /** True if the locale and Java's default agree on UTF-8, so that any character is printed as it is. */
    public static boolean isUnicode() {
        return System.getProperty("sun.jnu.encoding", "").equals("UTF-8")
                && Charset.defaultCharset().equals(UTF_8);
    }

    @Override
    public void write(String text) {
        output.accept(text.getBytes(hasUnicode() ? UTF_8 : US_ASCII));
    }

    @Override
    public Runnable writeIfKilled(String codes) {
        return new TerminalGuard(codes, "")::dismiss;
    }

    private boolean askForSize() {
        try {
            Process stty = new ProcessBuilder("sh", "-c", SIZE)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .start();
            Matcher size =
                    ROWS_AND_COLUMNS.matcher(new String(stty.getErrorStream().readAllBytes(), US_ASCII));
            if (size.matches()) {
                rows = Integer.parseInt(size.group(1));
                columns = Integer.parseInt(size.group(2));
            }
            return stty.onExit().join().exitValue() == 0;
        } catch (IOException noShell) {
            return false;
        }
    }
}
