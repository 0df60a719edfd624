package dev.rune.maven;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The configuration of one execution of a goal, with values as Maven would give them to the mojo. */
public final class GoalConfiguration {
    private final Xpp3Dom root;
    private final PluginParameterExpressionEvaluator evaluator;
    private final Path basedir;

    /** The session's current project is the one that the goal runs in. */
    public GoalConfiguration(MavenSession session, MojoExecution execution) {
        root = requireNonNullElse(execution.getConfiguration(), new Xpp3Dom("configuration"));
        evaluator = new PluginParameterExpressionEvaluator(session, execution);
        basedir = session.getCurrentProject().getBasedir().toPath();
    }

    private GoalConfiguration(Xpp3Dom element, GoalConfiguration outer) {
        root = element;
        evaluator = outer.evaluator;
        basedir = outer.basedir;
    }

    /** Returns the child elements of a parameter. */
    public List<GoalConfiguration> items(String parameter) {
        Xpp3Dom element = find(parameter);
        return element == null
                ? List.of()
                : Stream.of(element.getChildren())
                        .map(child -> new GoalConfiguration(child, this))
                        .collect(toList());
    }

    /** Returns the entries of a parameter that is a map. */
    public Map<String, String> entries(String parameter) {
        Map<String, String> entries = new TreeMap<>();
        items(parameter).forEach(item -> entries.put(item.root.getName(), item.text()));
        return entries;
    }

    /** Returns the items of a parameter that is a list, whether it is written out or comes from one expression. */
    public List<String> texts(String parameter) {
        List<String> texts = new ArrayList<>();
        Xpp3Dom element = find(parameter);
        if (element != null) {
            flatten(element, "", (place, text) -> texts.add(text));
        }
        return texts;
    }

    /** Returns each parameter's values, defaults too, as {@code /path=value}. Maven's own objects are left out. */
    public Map<String, List<String>> describe() {
        Map<String, List<String>> all = new TreeMap<>();
        for (Xpp3Dom parameter : root.getChildren()) {
            List<String> values = new ArrayList<>();
            flatten(parameter, "", (place, text) -> values.add(place + "=" + text));
            all.put(parameter.getName(), values);
        }
        return all;
    }

    /** Of the chosen parameters, those that have been given something other than their default. */
    public List<String> changedParameters(Predicate<String> chosen) {
        return Stream.of(root.getChildren())
                .filter(parameter -> chosen.test(parameter.getName()))
                .filter(parameter -> parameter.getChildCount() > 0
                        || !valueOf(parameter).equals(evaluate(parameter.getAttribute("default-value"))))
                .map(Xpp3Dom::getName)
                .collect(toList());
    }

    private void flatten(Xpp3Dom element, String outer, BiConsumer<String, String> visitor) {
        String place = outer + "/" + element.getName() + requireNonNullElse(element.getAttribute("implementation"), "");
        for (Xpp3Dom child : element.getChildren()) {
            flatten(child, place, visitor);
        }
        if (element.getChildCount() > 0) {
            return;
        }
        Object value = objectOf(element.getValue());
        value = value == null ? objectOf(element.getAttribute("default-value")) : value;
        for (Object item : value instanceof Collection ? (Collection<?>) value : Collections.singleton(value)) {
            if (item instanceof String || item instanceof File || item instanceof Number || item instanceof Boolean) {
                visitor.accept(place, item.toString());
            }
        }
        // An empty element can be an option, as in the compiler's arguments.
        if (value == null && !outer.isEmpty()) {
            visitor.accept(place, "");
        }
    }

    /** The trimmed value of a parameter or of an element nested in one. Empty if it has none. */
    public String text(String... path) {
        Xpp3Dom element = find(path);
        return element == null ? "" : valueOf(element);
    }

    public boolean flag(String... path) {
        return Boolean.parseBoolean(text(path));
    }

    /** Reads a flag that is true if unset, for a parameter that older plugins lack and behave as if it were true. */
    public boolean flagOrTrue(String parameter) {
        return text(parameter).isEmpty() || flag(parameter);
    }

    /** Reads a number. A bad one gives 0, and is left for the plugin to refuse. */
    public int number(String parameter) {
        return text(parameter).matches("\\+?\\d{1,9}") ? Integer.parseInt(text(parameter)) : 0;
    }

    public Path file(String parameter) {
        return basedir.resolve(text(parameter).replace('\\', '/'));
    }

    /** The class that a parameter names in its implementation attribute, or else empty. */
    public String implementation(String parameter) {
        Xpp3Dom element = find(parameter);
        return element == null ? "" : requireNonNullElse(element.getAttribute("implementation"), "");
    }

    /** Visits each value that the user wrote, with the name of its element. Plugins' defaults are left out. */
    public void forEachWrittenValue(BiConsumer<String, String> visitor) {
        visit(root, visitor);
    }

    /** A copy of the configuration in which some parameters have other values. */
    public Xpp3Dom with(Map<String, String> values) {
        Xpp3Dom copy = new Xpp3Dom(root.getName());
        for (Xpp3Dom parameter : root.getChildren()) {
            if (!values.containsKey(parameter.getName())) {
                copy.addChild(new Xpp3Dom(parameter));
            }
        }
        values.forEach((name, value) -> {
            Xpp3Dom parameter = new Xpp3Dom(name);
            parameter.setValue(value);
            copy.addChild(parameter);
        });
        return copy;
    }

    /** Adds entries to a parameter that is a map, in a copy from {@link #with}. */
    public static void addEntries(Xpp3Dom configuration, String parameter, Map<String, String> entries) {
        if (configuration.getChild(parameter) == null) {
            configuration.addChild(new Xpp3Dom(parameter));
        }
        entries.forEach((name, value) -> {
            Xpp3Dom entry = new Xpp3Dom(name);
            entry.setValue(value);
            configuration.getChild(parameter).addChild(entry);
        });
    }

    /** The value before its expressions are evaluated, for use in {@link #with}. Empty if it comes to nothing. */
    public String unevaluated(String parameter) {
        Xpp3Dom element = find(parameter);
        return element == null || valueOf(element).isEmpty() ? "" : requireNonNullElse(element.getValue(), "");
    }

    private void visit(Xpp3Dom element, BiConsumer<String, String> visitor) {
        String value = element.getValue();
        // Maven has replaced the POM's expressions already, so a value that is still one is the plugin's default.
        if (value != null && !value.isBlank() && !value.matches("\\$\\{[^}]*}")) {
            visitor.accept(element.getName(), evaluate(value));
        }
        for (Xpp3Dom child : element.getChildren()) {
            visit(child, visitor);
        }
    }

    private @Nullable Xpp3Dom find(String... path) {
        Xpp3Dom element = root;
        for (int i = 0; i < path.length && element != null; i++) {
            element = element.getChild(path[i]);
        }
        return element;
    }

    private String valueOf(Xpp3Dom element) {
        String value = evaluate(element.getValue());
        return value.isEmpty() ? evaluate(element.getAttribute("default-value")) : value;
    }

    private String evaluate(@Nullable String expression) {
        return Objects.toString(objectOf(expression), "").trim();
    }

    private @Nullable Object objectOf(@Nullable String expression) {
        try {
            return expression == null ? null : evaluator.evaluate(expression);
        } catch (ExpressionEvaluationException e) {
            throw new IllegalArgumentException("Cannot evaluate " + expression + ": " + e.getMessage(), e);
        }
    }
}
