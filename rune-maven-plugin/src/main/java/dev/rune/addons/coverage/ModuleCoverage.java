package dev.rune.addons.coverage;

import dev.rune.addons.Attachment;
import dev.rune.agent.Measuring;
import dev.rune.agent.ProviderAgent;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.Modules;
import dev.rune.option.Arguments;
import dev.rune.report.files.Folders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.jacoco.core.JaCoCo;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.runtime.WildcardMatcher;

/** The coverage that one module's JVMs record, of its own classes and of those upstream. */
final class ModuleCoverage implements Attachment {
    private static final String PROPERTY = "-Drune.coverage=true";
    private static final Pattern PROJECTS_AGENT = Pattern.compile(Measuring.JACOCO_AGENT);

    private final String name;
    private final Path folder;
    private final Path settingsFile;
    private final Properties settings = new Properties();

    /** The classes that the project's own JaCoCo agent includes. That agent, if present, measures in place of Rune's. */
    private final WildcardMatcher includes;

    private final WildcardMatcher excludes;

    ModuleCoverage(MavenProject project, List<MavenProject> reached, String argLine, Path jacoco, Path settingsFile)
            throws IOException {
        name = project.getArtifactId();
        this.settingsFile = settingsFile;
        folder = Folders.emptied(Modules.buildFolder(project).resolve("rune/coverage-data"));
        String projectsAgent = Arguments.split(argLine).stream()
                .filter(PROJECTS_AGENT.asMatchPredicate())
                .findFirst()
                .orElse("");
        includes = new WildcardMatcher(option(projectsAgent, "includes").orElse("*"));
        excludes = new WildcardMatcher(option(projectsAgent, "excludes").orElse(""));
        settings.setProperty(Measuring.JACOCO, jacoco.toString());
        settings.setProperty(Measuring.FOLDER, folder.toString());
        settings.setProperty(Measuring.INCLUDES, packagesOf(reached));
        if (ModuleCode.uninstrumentedCopies(project).isPresent()) {
            settings.setProperty(Measuring.OFFLINE, "true");
        }
        try (OutputStream out = Files.newOutputStream(settingsFile)) {
            settings.store(out, null);
        }
    }

    @Override
    public List<String> jvmOptions(boolean replay) {
        String agent = "-javaagent:" + ProviderAgent.jar() + "=" + Measuring.PREFIX
                + settingsFile.toUri().toASCIIString();
        return replay ? List.of(PROPERTY) : List.of(PROPERTY, agent);
    }

    @Override
    public boolean slowsTests() {
        return true;
    }

    @Override
    public void putInto(Key key) {
        key.put(
                "rune:coverage",
                List.of(
                                JaCoCo.VERSION,
                                settings.getProperty(Measuring.INCLUDES),
                                settings.containsKey(Measuring.OFFLINE))
                        .toString());
    }

    @Override
    public void checkCacheable(boolean afterRun) throws IOException {
        for (String file : afterRun ? Contents.filesIn(folder) : Set.<String>of()) {
            if (file.startsWith(Measuring.CHILD)
                    && read(file).map(data -> !data.getContents().isEmpty()).orElse(true)) {
                throw new Uncacheable("programs that it started add to its coverage");
            }
        }
    }

    /** True if the agent measures the class, whose name is given with slashes. */
    boolean isInstrumented(String className) {
        String dotted = className.replace('/', '.');
        return Stream.of(className, dotted).anyMatch(includes::matches)
                && Stream.of(className, dotted).noneMatch(excludes::matches);
    }

    void readInto(ExecutionDataStore all, Consumer<String> warnings) throws IOException {
        int cutShort = 0;
        for (String file : Contents.filesIn(folder)) {
            Optional<ExecutionDataStore> data = read(file);
            data.ifPresent(whole -> whole.accept(all));
            cutShort += data.isEmpty() ? 1 : 0;
        }
        if (cutShort > 0) {
            warnings.accept("Coverage leaves out " + cutShort + (cutShort == 1 ? " JVM" : " JVMs") + " of " + name
                    + ", whose data was cut short by a kill or a crash.");
        }
    }

    /** Reads one JVM's data, or returns empty if that JVM did not finish the file. */
    private Optional<ExecutionDataStore> read(String file) throws IOException {
        byte[] bytes = Files.readAllBytes(folder.resolve(file));
        ExecutionDataStore data = new ExecutionDataStore();
        try {
            return Measurement.read(bytes, data) ? Optional.of(data) : Optional.empty();
        } catch (IOException cutShort) {
            return Optional.empty();
        }
    }

    private static Optional<String> option(String agent, String option) {
        return Pattern.compile("[=,]" + option + "=([^,]*)")
                .matcher(agent)
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    /** Returns JaCoCo's patterns for the modules' packages. Instrumenting libraries too would only slow them down. */
    private static String packagesOf(List<MavenProject> projects) throws IOException {
        SortedSet<String> patterns = new TreeSet<>();
        for (MavenProject project : projects) {
            ModuleCode.classesIn(Path.of(project.getBuild().getOutputDirectory()))
                    .forEach(type -> patterns.add(type.replaceFirst("/[^/]*$", "/*")));
        }
        Set<String> all = Set.copyOf(patterns);
        patterns.removeIf(pattern -> IntStream.range(0, pattern.length() - 2)
                .anyMatch(at -> pattern.charAt(at) == '/' && all.contains(pattern.substring(0, at) + "/*")));
        return String.join(":", patterns).replace('/', '.');
    }
}
