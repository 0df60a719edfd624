package dev.rune.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.progress.Stacks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command that starts a JVM as Surefire would, but without Surefire. */
public final class JavaCommand {
    private static final Pattern AGENT = Pattern.compile("-(javaagent:|agentlib:|agentpath:|Xrun).*");

    private static final int STACKS_SECONDS = 5;
    private static final boolean WINDOWS = File.separatorChar == '\\';

    /** A longer class path goes into a variable, since Windows limits a whole command line to about twice this. */
    private static final int MAX_WINDOWS_ARGUMENT_CHARS = 16_000;

    private final Path jdk;
    private final List<String> options;
    public final List<Path> classPath;
    private final Map<String, String> environment;
    private final Path workingFolder;

    public JavaCommand(
            Path jdk, List<String> options, List<Path> classPath, Map<String, String> environment, Path workingFolder) {
        this.jdk = jdk;
        this.options = options;
        this.classPath = classPath;
        this.environment = environment;
        this.workingFolder = workingFolder;
    }

    /** Adds options after the present ones, so that the new ones win. */
    public JavaCommand withOptions(List<String> more) {
        return new JavaCommand(jdk, concat(options, more), classPath, environment, workingFolder);
    }

    public JavaCommand withProperties(Map<String, String> properties) {
        return withOptions(properties.entrySet().stream()
                .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                .collect(toList()));
    }

    /** Leaves out the agents, which slow a JVM down. A debugger's agent would also take a port. */
    public JavaCommand withoutAgents() {
        return new JavaCommand(
                jdk,
                options.stream().filter(AGENT.asMatchPredicate().negate()).collect(toList()),
                classPath,
                environment,
                workingFolder);
    }

    public JavaCommand withClassPath(Path... more) {
        return new JavaCommand(jdk, options, concat(classPath, List.of(more)), environment, workingFolder);
    }

    public JavaCommand withEnvironment(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(more);
        return new JavaCommand(jdk, options, classPath, all, workingFolder);
    }

    public ProcessBuilder of(String mainClass, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(tool("java")));
        command.addAll(options);
        String path = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
        boolean inVariable = WINDOWS && path.length() > MAX_WINDOWS_ARGUMENT_CHARS;
        command.addAll(inVariable ? List.of(mainClass) : List.of("-cp", path, mainClass));
        command.addAll(arguments);
        if (WINDOWS) {
            // Inner quotes are escaped, as Java passes them on unchanged and the program's start-up would drop them.
            command.replaceAll(word -> word.replaceAll("(\\\\*)\"", "$1$1\\\\\""));
        }
        if (!Files.isDirectory(workingFolder)) {
            Files.createDirectories(workingFolder);
        }
        ProcessBuilder builder = new ProcessBuilder(command).directory(workingFolder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        if (inVariable) {
            builder.environment().put("CLASSPATH", path);
        }
        return builder;
    }

    /** Takes a JVM's stacks with jstack, so that it needs nothing of Rune's. Returns none if jstack is too slow. */
    public Stacks stacksOf(Process jvm) {
        try {
            Process jstack = new ProcessBuilder(tool("jstack"), Long.toString(jvm.pid()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            CompletableFuture.delayedExecutor(STACKS_SECONDS, TimeUnit.SECONDS)
                    .execute(jstack.toHandle()::destroyForcibly);
            String dump = new String(jstack.getInputStream().readAllBytes(), UTF_8);
            return new Stacks(Stream.of(dump.split("\\R\\R", -1))
                    .filter(thread -> thread.contains("\tat "))
                    .collect(toList()));
        } catch (IOException noTool) {
            return Stacks.NONE;
        }
    }

    private String tool(String name) {
        return jdk.resolve("bin").resolve(name).toString();
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).collect(toList());
    }
}
