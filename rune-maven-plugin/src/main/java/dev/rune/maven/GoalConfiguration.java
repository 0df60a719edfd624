package dev.rune.maven;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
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

    /** The trimmed value of a parameter or of an element nested in one. Empty if it has none. */
    public String text(String... path) {
        Xpp3Dom element = find(path);
        return element == null ? "" : valueOf(element);
    }

    public boolean flag(String... path) {
        return Boolean.parseBoolean(text(path));
    }

    /** For a parameter that older versions of the plugin lack, and behave as if it were true. */
    public boolean flagOrTrue(String parameter) {
        return text(parameter).isEmpty() || flag(parameter);
    }

    /** A bad number is 0, and left for the plugin to refuse. */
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
        // The POM's own expressions are already replaced, so what is still one expression is the plugin's.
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
        try {
            return expression == null
                    ? ""
                    : Objects.toString(evaluator.evaluate(expression), "").trim();
        } catch (ExpressionEvaluationException e) {
            throw new IllegalArgumentException("Cannot evaluate " + expression + ": " + e.getMessage(), e);
        }
    }
}
