package dev.rune.option;

import java.util.Locale;
import java.util.regex.Pattern;

/** The declaration of one option. Parsing, {@code rune:help} and the manual's table all come from it. */
public final class Option<T> {
    /** Maven gives this value to a {@code -D} property that has none. */
    public static final String BARE = "true";

    /** Where a POM may set the option. */
    public enum Scope {
        BUILD,
        /** The option applies to the whole build and leaves tests out, so a build that deploys a release refuses it. */
        NARROWING,
        MODULE
    }

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    public final String name;
    /** The environment variable for {@code rune.safeGoals}, for example, is {@code RUNE_SAFE_GOALS}. */
    public final String environmentName;

    private final ValueType<T> type;
    public final Topic topic;

    /** The default as a user would write it. If it is empty, {@link #whenUnset} says what holds. */
    public final String defaultText;

    public final String whenUnset;
    public final Scope scope;
    public final String meaning;

    Option(
            Topic topic,
            String name,
            ValueType<T> type,
            String defaultText,
            String whenUnset,
            Scope scope,
            String meaning) {
        this.name = name;
        environmentName =
                CAPITAL.matcher(name).replaceAll("_$0").replace('.', '_').toUpperCase(Locale.ROOT);
        this.type = type;
        this.defaultText = defaultText;
        this.topic = topic;
        this.whenUnset = whenUnset;
        this.scope = scope;
        this.meaning = meaning;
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
