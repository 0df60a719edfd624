package dev.rune.addons.coverage;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.cache.key.Contents;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.Modules;
import dev.rune.maven.Phases;
import dev.rune.option.Globs;
import dev.rune.report.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * A project's own {@code jacoco:check} under shards. Each shard writes down all that the goal would have read. The merge
 * joins their data and runs the project's version of the goal on it, since versions of JaCoCo count differently.
 */
public final class JacocoCheck {
    /** The field of a shard's last event that holds its checks. */
    public static final String FIELD = "jacocoChecks";

    private static final int FORMAT = 1;
    private static final String GROUP = "org.jacoco";
    private static final String ARTIFACT = "jacoco-maven-plugin";
    private static final String GOAL = "check";
    private static final List<String> PARAMETERS = List.of("rules", "includes", "excludes");

    private JacocoCheck() {}

    /** True if the module's POM binds the goal to a phase, and does not skip it. */
    public static boolean isBoundIn(MavenSession session, MavenProject project) {
        Plugin plugin = project.getPlugin(GROUP + ":" + ARTIFACT);
        return plugin != null
                && plugin.getExecutions().stream()
                        .filter(execution ->
                                execution.getGoals().contains(GOAL) && !Phases.isUnbound(execution.getPhase()))
                        .map(execution -> Optional.ofNullable((Xpp3Dom) execution.getConfiguration())
                                .map(configuration -> configuration.getChild("skip"))
                                .map(Xpp3Dom::getValue)
                                .orElse(Modules.property(session, project, "jacoco.skip")))
                        .anyMatch(skip -> !Boolean.parseBoolean(skip));
    }

    /** Runs each check on the joined data of the shards, and returns a sentence for each check that fails. */
    public static List<String> judge(
            MavenSession session, BuildPluginManager plugins, List<JsonObject> fields, int shards) throws IOException {
        Map<String, List<JsonObject>> byName = new LinkedHashMap<>();
        List<String> failures = new ArrayList<>();
        Path folder = Files.createTempDirectory("rune-check");
        try {
            fields.forEach(field -> field.asMap()
                    .forEach((name, part) -> byName.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(part.getAsJsonObject())));
            for (Map.Entry<String, List<JsonObject>> check : byName.entrySet()) {
                Optional<String> failure = check.getValue().size() < shards
                        ? Optional.of("Not every shard got as far as that goal.")
                        : run(session, plugins, check.getValue(), Folders.emptied(folder));
                failure.ifPresent(why -> failures.add("jacoco:check of " + check.getKey() + " has not passed. " + why));
            }
        } catch (RuntimeException e) {
            throw new IOException("A shard's jacoco:check is damaged: " + e, e);
        } finally {
            Folders.remove(folder);
        }
        return failures;
    }

    static boolean is(MojoExecution goal) {
        return GoalNames.fullName(goal).equals(GROUP + ":" + ARTIFACT + ":" + GOAL);
    }

    static boolean isSkipped(MavenSession session, MojoExecution goal) {
        return new GoalConfiguration(session, goal).flag("skip");
    }

    /** Writes down all that the goal would read. The session's current project must be the goal's module. */
    static JsonObject toJson(MavenSession session, MojoExecution goal) throws IOException {
        GoalConfiguration configuration = new GoalConfiguration(session, goal);
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("module", session.getCurrentProject().getArtifactId());
        json.addProperty("version", goal.getVersion());
        json.addProperty("haltOnFailure", configuration.flag("haltOnFailure"));
        JsonArray parameters = new JsonArray();
        for (Xpp3Dom parameter : goal.getConfiguration().getChildren()) {
            if (PARAMETERS.contains(parameter.getName())) {
                parameters.add(toJson(parameter, new PluginParameterExpressionEvaluator(session, goal)));
            }
        }
        json.add("parameters", parameters);
        Path data = configuration.file("dataFile");
        if (Files.exists(data)) {
            json.addProperty("data", Base64.getEncoder().encodeToString(Files.readAllBytes(data)));
        }
        Path folder = Path.of(session.getCurrentProject().getBuild().getOutputDirectory());
        Map<String, byte[]> files = new TreeMap<>();
        for (String file : Contents.filesIn(folder)) {
            // JaCoCo looks into archives too.
            if (file.matches("(?s).*\\.(class|[jwe]ar|zip)")) {
                files.put(Globs.slashed(Path.of(file)), Files.readAllBytes(folder.resolve(file)));
            }
        }
        json.addProperty("classes", Archives.pack(files));
        return json;
    }

    private static Optional<String> run(
            MavenSession session, BuildPluginManager plugins, List<JsonObject> parts, Path folder) throws IOException {
        JsonObject first = parts.get(0);
        unpack(parts, folder);
        Xpp3Dom configuration = new Xpp3Dom("configuration");
        first.getAsJsonArray("parameters").forEach(parameter -> configuration.addChild(fromJson(parameter)));
        Map.of(
                        "project", "${project}",
                        "dataFile", folder.resolve("data").toString(),
                        "haltOnFailure", first.get("haltOnFailure").getAsString())
                .forEach((name, value) -> configuration.addChild(element(name, value)));
        // The goal takes the classes and the name of its bundle from the current project.
        MavenProject module = session.getCurrentProject().clone();
        module.setArtifactId(first.get("module").getAsString());
        module.getBuild().setOutputDirectory(folder.resolve("classes").toString());
        MavenSession inModule = session.clone();
        inModule.setCurrentProject(module);
        Plugin plugin = new Plugin();
        plugin.setGroupId(GROUP);
        plugin.setArtifactId(ARTIFACT);
        plugin.setVersion(first.get("version").getAsString());
        try {
            plugins.executeMojo(
                    inModule,
                    new MojoExecution(
                            plugins.getMojoDescriptor(
                                    plugin, GOAL, module.getRemotePluginRepositories(), session.getRepositorySession()),
                            configuration));
            return Optional.empty();
        } catch (Exception failure) {
            return Optional.of(String.valueOf(failure.getMessage()));
        }
    }

    private static void unpack(List<JsonObject> parts, Path folder) throws IOException {
        for (JsonObject part : parts) {
            if (part.get("format").getAsInt() != FORMAT) {
                throw new IOException("A shard's jacoco:check has the format " + part.get("format")
                        + ", and this Rune reads " + FORMAT + ".");
            }
            // JaCoCo's files can be joined end to end. Where no shard has one, the goal skips itself, as in a whole
            // run.
            if (part.has("data")) {
                Files.write(
                        folder.resolve("data"),
                        Base64.getDecoder().decode(part.get("data").getAsString()),
                        CREATE,
                        APPEND);
            }
        }
        Path classes = folder.resolve("classes");
        for (Map.Entry<String, byte[]> entry :
                Archives.unpack(parts.get(0).get("classes").getAsString()).entrySet()) {
            Path file = classes.resolve(entry.getKey()).normalize();
            if (!file.startsWith(classes)) {
                throw new IOException("A shard's jacoco:check is damaged: it has a class at " + entry.getKey() + ".");
            }
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, entry.getValue());
        }
    }

    /** Expressions are evaluated, because the merge does not have the module's properties. */
    private static JsonObject toJson(Xpp3Dom element, PluginParameterExpressionEvaluator evaluator) throws IOException {
        JsonObject json = new JsonObject();
        json.addProperty("name", element.getName());
        try {
            json.addProperty("value", Objects.toString(evaluator.evaluate(element.getValue()), ""));
        } catch (ExpressionEvaluationException e) {
            throw new IOException("Cannot evaluate " + element.getValue() + " in jacoco:check: " + e.getMessage(), e);
        }
        JsonArray children = new JsonArray();
        for (Xpp3Dom child : element.getChildren()) {
            children.add(toJson(child, evaluator));
        }
        json.add("children", children);
        return json;
    }

    private static Xpp3Dom fromJson(JsonElement json) {
        JsonObject fields = json.getAsJsonObject();
        Xpp3Dom element =
                element(fields.get("name").getAsString(), fields.get("value").getAsString());
        fields.getAsJsonArray("children").forEach(child -> element.addChild(fromJson(child)));
        return element;
    }

    private static Xpp3Dom element(String name, String value) {
        Xpp3Dom element = new Xpp3Dom(name);
        element.setValue(value.isEmpty() ? null : value);
        return element;
    }
}
