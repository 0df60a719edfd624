package dev.rune.extension.compare;

import static java.util.stream.Collectors.joining;

import dev.rune.maven.ExtensionsFile;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;

/** The command that builds the copy as the user's Maven would build the project. */
final class MavenCommand {
    /** These would lead Maven back to the project, repeat its arguments, or add to a CI job's summary. */
    static final Set<String> DROPPED_VARIABLES =
            Set.of("MAVEN_ARGS", "MAVEN_BASEDIR", "MAVEN_PROJECTBASEDIR", "MAVEN_CMD_LINE_ARGS", "GITHUB_STEP_SUMMARY");

    /** Every test is to run on both sides, and nothing is to be published. */
    private static final Map<String, String> ALWAYS = Map.of(
            "maven.test.failure.ignore", "true",
            "maven.install.skip", "true",
            "maven.deploy.skip", "true",
            "rune.cache", "false",
            "rune.cache.remote", "none",
            "rune.cache.push", "false");

    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> properties = new TreeMap<>();

    MavenCommand(MavenSession session, ProjectCopy copy, Path home) throws IOException {
        MavenExecutionRequest request = session.getRequest();
        String program = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
        arguments.add(Path.of(System.getProperty("maven.home"), "bin", program).toString());
        arguments.addAll(
                List.of("-B", "-fae", "-f", copy.of(request.getPom().toPath()).toString()));
        add(request.isOffline(), "-o");
        add(!request.isRecursive(), "-N");
        add(request.getDegreeOfConcurrency() > 1, "-T" + request.getDegreeOfConcurrency());
        addFile("-s", request.getUserSettingsFile());
        addFile("-gs", request.getGlobalSettingsFile());
        addFile("-t", request.getUserToolchainsFile());
        List<String> profiles = new MavenOptions(session).profiles();
        add(!profiles.isEmpty(), "-P", String.join(",", profiles));
        add(
                session.getProjects().size() < session.getAllProjects().size(),
                "-pl",
                session.getProjects().stream().map(Modules::key).collect(joining(",")));
        Path top = ExtensionsFile.of(session).resolve("../..").normalize();
        Pattern inProject =
                Pattern.compile("(?<![^\\s=:,\"'])" + Pattern.quote(top.toString()) + "(?![^\\s/\\\\:,\"'])");
        String inCopy = Matcher.quoteReplacement(copy.of(top).toString());
        session.getUserProperties()
                .forEach((name, value) -> properties.put(
                        name.toString(), inProject.matcher(value.toString()).replaceAll(inCopy)));
        properties.putAll(ALWAYS);
        properties.put("maven.repo.local", request.getLocalRepositoryPath().getAbsolutePath());
        properties.put(Options.HOME.name, home.toString());
    }

    List<String> with(Map<String, String> options) {
        Map<String, String> all = new TreeMap<>(properties);
        all.putAll(options);
        List<String> command = new ArrayList<>(arguments);
        all.forEach((name, value) -> command.add("-D" + name + "=" + value));
        // The copy has nothing to clean.
        command.add("verify");
        return command;
    }

    private void addFile(String option, @Nullable File file) {
        if (file != null) {
            add(file.isFile(), option, file.getAbsolutePath());
        }
    }

    private void add(boolean wanted, String... more) {
        if (wanted) {
            arguments.addAll(List.of(more));
        }
    }
}
