package dev.rune.addons.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.cache.key.Contents;
import dev.rune.maven.Modules;
import dev.rune.option.Globs;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** One module's classes, and where their sources are. That is all that a report needs of a build, besides the data. */
final class ModuleCode {
    final String id;
    final String name;
    final String encoding;

    /** The module's own threshold, if it differs from the build's. */
    final Optional<BigDecimal> failUnder;

    /** The bytes of each class, by the class's name with slashes. */
    final SortedMap<String, byte[]> classes = new TreeMap<>();

    /** Maps each source file's name within its source folder to its path from the folder that Maven builds. */
    private final Map<String, String> sources = new TreeMap<>();

    private final String usualFolder;

    private ModuleCode(String id, String name, String encoding, String usualFolder, Optional<BigDecimal> failUnder) {
        this.failUnder = failUnder;
        this.id = id;
        this.name = name;
        this.encoding = encoding;
        this.usualFolder = usualFolder;
    }

    static ModuleCode of(MavenProject project, Path root, Predicate<String> measured, Optional<BigDecimal> failUnder)
            throws IOException {
        Path basedir = project.getBasedir().toPath().toAbsolutePath();
        Path usual = basedir.resolve(project.getBuild().getSourceDirectory());
        ModuleCode code = new ModuleCode(
                project.getId(),
                project.getArtifactId(),
                project.getProperties().getProperty("project.build.sourceEncoding", UTF_8.name()),
                Globs.slashed(root.relativize(usual.normalize())),
                failUnder);
        Path folder =
                uninstrumentedCopies(project).orElse(Path.of(project.getBuild().getOutputDirectory()));
        for (String type : classesIn(folder)) {
            if (measured.test(type)) {
                code.classes.put(type, Files.readAllBytes(folder.resolve(type + ".class")));
            }
        }
        List<Path> sourceFolders = Stream.concat(
                        project.getCompileSourceRoots().stream().map(basedir::resolve),
                        Modules.withOtherLanguages(usual.toString()).stream()
                                .skip(1)
                                .map(Path::of))
                .collect(toList());
        for (Path sourceFolder : sourceFolders) {
            Contents.filesIn(sourceFolder)
                    .forEach(file -> code.sources.putIfAbsent(
                            Globs.slashed(Path.of(file)),
                            Globs.slashed(
                                    root.relativize(sourceFolder.resolve(file).normalize()))));
        }
        return code;
    }

    /** Where the project's {@code jacoco:instrument} has put the classes as they were compiled. */
    static Optional<Path> uninstrumentedCopies(MavenProject project) {
        boolean instruments = project.getBuildPlugins().stream()
                .filter(plugin -> plugin.getArtifactId().equals("jacoco-maven-plugin"))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .anyMatch(execution -> execution.getGoals().contains("instrument"));
        return Optional.of(Modules.buildFolder(project).resolve("generated-classes/jacoco"))
                .filter(copies -> instruments && Files.isDirectory(copies));
    }

    /** Lists a folder's classes, except a multi-release jar's further versions, which would repeat their names. */
    static List<String> classesIn(Path folder) throws IOException {
        return Contents.filesIn(folder).stream()
                .map(file -> Globs.slashed(Path.of(file)))
                .filter(file ->
                        file.endsWith(".class") && !file.startsWith("META-INF/") && !file.equals("module-info.class"))
                .map(file -> file.substring(0, file.length() - ".class".length()))
                .collect(toList());
    }

    /** Returns a source file's path. Outside Java it tries shorter paths too, as folders need not follow packages. */
    String pathOf(String packageName, String file) {
        String expected = (packageName.isEmpty() ? "" : packageName + "/") + file;
        for (String tail = expected; ; tail = tail.substring(tail.indexOf('/') + 1)) {
            if (sources.containsKey(tail) || !tail.contains("/") || file.endsWith(".java")) {
                return sources.getOrDefault(tail, usualFolder + "/" + expected);
            }
        }
    }

    JsonObject toJson() throws IOException {
        JsonObject json = new JsonObject();
        json.addProperty("id", id);
        json.addProperty("name", name);
        json.addProperty("encoding", encoding);
        json.addProperty("usualFolder", usualFolder);
        JsonObject paths = new JsonObject();
        sources.forEach(paths::addProperty);
        json.add("sources", paths);
        json.addProperty("classes", Archives.pack(classes));
        failUnder.ifPresent(percent -> json.addProperty("failUnder", percent));
        return json;
    }

    static ModuleCode fromJson(JsonObject json) throws IOException {
        ModuleCode code = new ModuleCode(
                json.get("id").getAsString(),
                json.get("name").getAsString(),
                json.get("encoding").getAsString(),
                json.get("usualFolder").getAsString(),
                Optional.ofNullable(json.get("failUnder")).map(JsonElement::getAsBigDecimal));
        json.getAsJsonObject("sources").asMap().forEach((file, path) -> code.sources.put(file, path.getAsString()));
        code.classes.putAll(Archives.unpack(json.get("classes").getAsString()));
        return code;
    }
}
