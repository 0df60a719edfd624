package dev.rune.maven;

import dev.rune.cache.store.Uncacheable;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.PlexusContainer;

/** Finds the JDK toolchain that Surefire or the compiler would use, without running their goal. */
public final class Toolchains {
    private final PlexusContainer container;

    public Toolchains(PlexusContainer container) {
        this.container = container;
    }

    /**
     * The program that Surefire or the compiler would start. The session's current project is the module.
     *
     * @param executable the program that the goal's configuration names, or else empty
     */
    public Optional<Path> program(MavenSession session, GoalConfiguration goal, String executable) throws IOException {
        try {
            return (executable.isEmpty() ? java(session, goal) : Optional.of(executable)).map(Path::of);
        } catch (Exception e) {
            throw new Uncacheable("its toolchain can't be found: " + e);
        }
    }

    /** The JDK of the {@link #program}, or else Maven's own. */
    public Path jdk(MavenSession session, GoalConfiguration goal, String executable) throws IOException {
        Optional<Path> program = program(session, goal, executable);
        if (program.isEmpty()) {
            return Path.of(System.getProperty("java.home"));
        }
        Path onWindows = Path.of(program.get() + ".exe");
        return (Files.exists(onWindows) ? onWindows : program.get())
                .toRealPath()
                .resolve("../..")
                .normalize();
    }

    private Optional<String> java(MavenSession session, GoalConfiguration goal) throws Exception {
        ToolchainManager manager = container.lookup(ToolchainManager.class);
        Map<String, String> wanted = goal.entries("jdkToolchain");
        List<Toolchain> matching = wanted.isEmpty() ? List.of() : manager.getToolchains(session, "jdk", wanted);
        return (matching.isEmpty() ? ofModule(manager, session) : Optional.of(matching.get(0)))
                .map(toolchain -> toolchain.findTool("java"));
    }

    /** Returns the module's toolchain. Maven 4 reads the module from a running goal's scope, so one is set up. */
    private Optional<Toolchain> ofModule(ToolchainManager manager, MavenSession session) throws Exception {
        Optional<Object> newSession = Internals.value(session, "session");
        if (newSession.isEmpty()) {
            return Optional.ofNullable(manager.getToolchainFromBuildContext("jdk", session));
        }
        Object scope = Internals.required(container.lookup(BuildPluginManager.class), "scope", Object.class);
        Object project = Internals.call(newSession.get(), "getProject", session.getCurrentProject());
        Class<?> type = project.getClass().getClassLoader().loadClass("org.apache.maven.api.Project");
        Method seed = scope.getClass().getMethod("seed", Class.class, Object.class);
        Internals.call(scope, "enter");
        try {
            Internals.invoke(seed, scope, type, project);
            return Optional.ofNullable(manager.getToolchainFromBuildContext("jdk", session));
        } finally {
            Internals.call(scope, "exit");
        }
    }
}
