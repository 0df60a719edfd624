package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options as one module sees them: {@code -D} first, then the environment, then POM and settings properties. */
public final class OptionValues {
    private final Properties commandLine;
    private final UnaryOperator<@Nullable String> environment;
    private final Properties pom;
    private final String pomName;
    private final Map<Option<?>, Object> resolved = new ConcurrentHashMap<>();

    public OptionValues(
            Properties commandLine, UnaryOperator<@Nullable String> environment, Properties pom, String pomName) {
        this.commandLine = commandLine;
        this.environment = environment;
        this.pom = pom;
        this.pomName = pomName;
    }

    /** An option is resolved once, when it is first asked for, so a bad value stops only a build that uses it. */
    @SuppressWarnings("unchecked")
    public <T> T get(Option<T> option) {
        return (T) resolved.computeIfAbsent(option, this::resolve);
    }

    private Object resolve(Option<?> option) {
        String text = trimmed(commandLine.getProperty(option.name));
        String origin = "given with -D";
        if (text.isEmpty()) {
            text = trimmed(environment.apply(option.environmentName));
            origin = "from the environment variable " + option.environmentName;
        }
        if (text.isEmpty()) {
            text = trimmed(pom.getProperty(option.name));
            origin = "a property of " + pomName;
        }
        return text.isEmpty() ? option.defaultValue() : option.parse(text, origin);
    }

    /** Throws {@link OptionException} for a bad value, or for a {@code -Drune.*} name that is no option. */
    public void check() {
        List<String> known = Options.all().stream().map(each -> each.name).collect(toList());
        for (String name : new TreeSet<>(commandLine.stringPropertyNames())) {
            if (name.startsWith("rune.") && !known.contains(name)) {
                throw new OptionException("Rune has no option " + name + ". Did you mean "
                        + Spelling.nearest(name, known) + "? mvn rune:help lists them all.");
            }
        }
        Options.all().forEach(this::get);
    }

    private static String trimmed(@Nullable String text) {
        return text == null ? "" : text.trim();
    }

    /** Returns the option's text as {@code -D} or the environment gives it. */
    public Optional<String> givenOutsidePom(Option<?> option) {
        return Stream.of(commandLine.getProperty(option.name), environment.apply(option.environmentName))
                .map(OptionValues::trimmed)
                .filter(text -> !text.isEmpty())
                .findFirst();
    }

    /** The option's name, unless it has its default value. */
    public Optional<String> nameIfChanged(Option<?> option) {
        return isChanged(option) ? Optional.of(option.name) : Optional.empty();
    }

    /** True if the option has another value than its default. */
    public boolean isChanged(Option<?> option) {
        return !get(option).equals(option.defaultValue());
    }
}
