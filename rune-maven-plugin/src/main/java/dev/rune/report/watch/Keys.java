package dev.rune.report.watch;

import java.io.IOException;
import java.io.Reader;
import java.util.List;

/** Turns what is typed during a watch into commands. The keys are Vitest's. */
public final class Keys {
    static final String HINT = "a all   f failed   t filter   r rerun   o output   h help   q quit";
    static final List<String> HELP = List.of(
            "a          Run all tests, without the filter.",
            "f          Run only the tests that have failed.",
            "t or p     Filter by name, as rune.filter does. The filter stays for later rounds.",
            "r or Enter Run again.",
            "o          Show the output of this round's tests and goals.",
            "h          Show this help.",
            "q          Quit.");

    private static final int ESCAPE = 27;
    private static final int DELETE = 127;
    private static final int END_OF_INPUT = 4;

    /** What keys can ask of the watch. */
    public interface Commands {
        void runAll();

        void runFailed();

        /** An empty filter is none. */
        void filter(String names);

        void rerun();

        void quit();
    }

    /** What keys can ask of the screen. */
    interface Pages {
        void showRound();

        void showHelp();

        void showOutput();

        void showPrompt(String typed);
    }

    private final Commands commands;
    private final Pages pages;

    Keys(Commands commands, Pages pages) {
        this.commands = commands;
        this.pages = pages;
    }

    /** Returns when the input ends. */
    void read(Reader keys) throws IOException {
        for (int key = next(keys); key >= 0; key = next(keys)) {
            if (key == 'h' || key == '?') {
                pages.showHelp();
            } else if (key == 'o') {
                pages.showOutput();
            } else {
                Runnable command = key == 't' || key == 'p' ? askForFilter(keys) : commandOf(key);
                pages.showRound();
                command.run();
            }
        }
    }

    private Runnable commandOf(int key) {
        switch (key) {
            case 'a':
                return commands::runAll;
            case 'f':
                return commands::runFailed;
            case 'r':
            case '\n':
                return commands::rerun;
            case 'q':
            case END_OF_INPUT:
                return commands::quit;
            default:
                return () -> {};
        }
    }

    private Runnable askForFilter(Reader keys) throws IOException {
        StringBuilder typed = new StringBuilder();
        while (true) {
            pages.showPrompt(typed.toString());
            int key = next(keys);
            if (key == '\n') {
                return () -> commands.filter(typed.toString().strip());
            } else if (key == ESCAPE || key < 0) {
                return () -> {};
            } else if ((key == DELETE || key == '\b') && typed.length() > 0) {
                typed.setLength(typed.offsetByCodePoints(typed.length(), -1));
            } else if (!Character.isISOControl(key)) {
                typed.append((char) key);
            }
        }
    }

    /** An arrow or a function key is several characters, none of which is a command. It counts as a key with no meaning. */
    private static int next(Reader keys) throws IOException {
        int key = keys.read();
        if (key != ESCAPE || !keys.ready()) {
            return key == '\r' ? '\n' : key;
        }
        int second = keys.read();
        int part = second == '[' || second == 'O' ? keys.read() : '@';
        while (part >= 0 && part < '@') {
            part = keys.read();
        }
        return 0;
    }
}
