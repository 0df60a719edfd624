package dev.rune.option;

import java.util.Locale;
import java.util.regex.Pattern;

/** The declaration of one option. Parsing, {@code rune:help} and the manual's table all come from it. */
public final class Option<T> {
    /** What Maven gives an option that is named without a value. */
    public static final String BARE = "true";

    /** Where a POM may set the option. */
    public enum Scope {
        BUILD,
        MODULE
    }

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private final String name;
    private final String environmentName;
    private final ValueType<T> type;
    private final String defaultText;
    private final Scope scope;
    private final String meaning;

    Option(String name, ValueType<T> type, String defaultText, Scope scope, String meaning) {
        this.name = name;
        environmentName =
                CAPITAL.matcher(name).replaceAll("_$0").replace('.', '_').toUpperCase(Locale.ROOT);
        this.type = type;
        this.defaultText = defaultText;
        this.scope = scope;
        this.meaning = meaning;
    }

    public String name() {
        return name;
    }

    /** {@code rune.safeGoals} is {@code RUNE_SAFE_GOALS}. */
    public String environmentName() {
        return environmentName;
    }

    /** The default as a user would write it, or "none". */
    public String defaultLabel() {
        return defaultText.isEmpty() ? "none" : defaultText;
    }

    public Scope scope() {
        return scope;
    }

    public String meaning() {
        return meaning;
    }

    T defaultValue() {
        return type.parse(defaultText);
    }

    T parse(String text, String origin) {
        try {
            return type.parse(text);
        } catch (IllegalArgumentException e) {
            String withoutPassword = text.replaceFirst("//[^/]*@", "//***@");
            throw new OptionException(name + " is '" + withoutPassword + "' (" + origin + "), but " + e.getMessage());
        }
    }
}
