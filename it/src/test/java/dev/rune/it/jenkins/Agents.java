package dev.rune.it.jenkins;

import static java.util.Objects.requireNonNull;

import com.lesfurets.jenkins.unit.cps.BasePipelineTestCPS;
import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.Reports;
import groovy.lang.Closure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs one build of the sample's Jenkinsfile under the CPS transformation. Each node is a new workspace, and its shell steps really run. */
final class Agents extends BasePipelineTestCPS {
    /** What the junit step was given. */
    final List<String> results = new ArrayList<>();

    final List<String> commands = new ArrayList<>();
    final StringBuilder log = new StringBuilder();
    final Path archive;

    private final Path scratch;
    private final Map<String, String> environment;
    private final Map<String, Path> stashes = new HashMap<>();
    private final List<String> permitted = new ArrayList<>();
    private Fixture node;

    /** The sources are a folder. The archive is that of the last successful build, and need not exist. */
    Agents(Path scratch, Path sources, Path lastArchive, Map<String, String> environment) throws Exception {
        this.scratch = Files.createDirectories(scratch);
        this.environment = new HashMap<>(environment);
        archive = scratch.resolve("archive");
        setScriptRoots(new String[] {sources.toString()});
        setUp();
        getBinding().setVariable("env", environment);
        getBinding().setVariable("scm", Map.of());
        step("parameters", List.of(List.class), given -> given);
        step("junitPublisher", List.of(Map.class), given -> given);
        step("lastSuccessful", List.of(), given -> given);
        step("node", List.of(Closure.class), given -> onNewNode((Closure<?>) given[0]));
        step("parallel", List.of(Map.class), given -> runBranches(options(given)));
        step("deleteDir", List.of(), given -> null);
        step("checkout", List.of(Map.class), given -> copy(sources, "**", node.path("")));
        step("fileExists", List.of(String.class), given -> Files.exists(node.path(given[0].toString())));
        step(
                "withEnv",
                List.of(List.class, Closure.class),
                given -> withEnv((List<?>) given[0], (Closure<?>) given[1]));
        step("withMaven", List.of(Map.class, Closure.class), given -> run((Closure<?>) given[1]));
        step("sh", List.of(String.class), given -> sh(given[0].toString()));
        step(
                "stash",
                List.of(Map.class),
                given -> copy(
                        node.path(""),
                        option(given, "includes"),
                        stashes.computeIfAbsent(option(given, "name"), name -> scratch.resolve("stash " + name))));
        step(
                "unstash",
                List.of(String.class),
                given -> copy(requireNonNull(stashes.get(given[0].toString())), "**", node.path("")));
        step("archiveArtifacts", List.of(Map.class), given -> copy(node.path(""), option(given, "artifacts"), archive));
        step("copyArtifactPermission", List.of(String.class), given -> permitted.add(given[0].toString()));
        step("copyArtifacts", List.of(Map.class), given -> {
            // In the plugin's production mode, a copy that is not permitted fails even if it is optional.
            if (!permitted.contains("/" + environment.get("JOB_NAME"))) {
                throw new StepFailed();
            }
            Path file = lastArchive.resolve(option(given, "filter"));
            return copy(file.getParent(), file.getFileName().toString(), node.path(""));
        });
        step("junit", List.of(Map.class), given -> {
            for (Path file : find(node.path(""), option(given, "testResults"))) {
                results.addAll(Reports.of(Files.readString(file)).cases());
            }
            return null;
        });
    }

    /** Returns false if the build failed. */
    boolean build(int shards) {
        getBinding().setVariable("params", Map.of("SHARDS", Integer.toString(shards)));
        try {
            runScript("Jenkinsfile");
            return true;
        } catch (StepFailed e) {
            return false;
        }
    }

    private Object onNewNode(Closure<?> body) throws IOException {
        node = new Fixture(Files.createTempDirectory(scratch, "agent"));
        Files.createDirectories(node.path(""));
        return run(body);
    }

    /** As in Jenkins, a branch that fails does not stop the others. */
    private Object runBranches(Map<?, ?> branches) {
        StepFailed failure = null;
        for (Object branch : branches.values()) {
            try {
                run((Closure<?>) branch);
            } catch (StepFailed e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    private Object withEnv(List<?> variables, Closure<?> body) {
        variables.stream()
                .map(variable -> variable.toString().split("=", 2))
                .forEach(parts -> environment.put(parts[0], parts[1]));
        return run(body);
    }

    /** A transformed closure only describes its work. The helper does it, and checks that its variables can be serialised. */
    private Object run(Closure<?> body) {
        return getHelper().callClosure(body);
    }

    private Object sh(String command) throws Exception {
        commands.add(command);
        environment.forEach(node::environment);
        Build build = node.environment("RUNE_JSON", null).paste(command + " -gs \"$SETTINGS\"");
        log.append(build.log());
        if (build.exitStatus() != 0) {
            throw new StepFailed();
        }
        return null;
    }

    private static Object copy(Path from, String glob, Path to) throws IOException {
        for (Path file : find(from, glob)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        }
        return null;
    }

    private static List<Path> find(Path folder, String glob) throws IOException {
        PathMatcher wanted = folder.getFileSystem().getPathMatcher("glob:{" + glob + "}");
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            return files.filter(file -> Files.isRegularFile(file) && wanted.matches(folder.relativize(file)))
                    .toList();
        }
    }

    private static Map<?, ?> options(Object[] given) {
        return (Map<?, ?>) given[0];
    }

    private static String option(Object[] given, String name) {
        return options(given).get(name).toString();
    }

    @SuppressWarnings({"rawtypes", "unchecked"}) // As the library takes them.
    private void step(String name, List<Class<?>> parameters, Step step) {
        getHelper().registerAllowedMethod(name, (List) parameters, new Closure<Object>(this) {
            public Object doCall(Object... given) throws Exception {
                return step.run(given);
            }
        });
    }

    private interface Step {
        Object run(Object[] given) throws Exception;
    }

    private static final class StepFailed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
