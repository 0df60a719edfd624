package dev.rune.report.console;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A shell that outlives Maven's JVM, and mends the terminal if that is killed. */
public final class TerminalGuard {
    /** The modes are set back only if they are still Rune's, as the user's shell may have set its own by then. */
    private static final String SCRIPT = String.join(
            "\n",
            "trap '' HUP INT TERM",
            "modes=$(stty -g <&1)",
            "read -r nothing",
            "[ -z \"$2\" ] || [ \"$(stty -g <&1)\" != \"$modes\" ] || stty $2 <&1",
            "printf %s \"$1\"");

    private @Nullable Process shell;

    /**
     * @param codes what is to be written to the terminal
     * @param modes the arguments for {@code stty}, or empty
     */
    public TerminalGuard(String codes, String modes) {
        try {
            shell = new ProcessBuilder("setsid", "sh", "-c", SCRIPT, "rune-terminal", codes, modes)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException noSetsid) {
            // Every other way of ending still mends the terminal.
        }
    }

    /** Call once the terminal has been mended. */
    public void dismiss() {
        if (shell != null) {
            shell.toHandle().destroyForcibly();
        }
    }
}
