package dev.rune.maven;

import java.lang.reflect.Method;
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

    /** Empty if the goal uses Maven's own JDK. The session's current project is the module. */
    public Optional<String> java(MavenSession session, GoalConfiguration goal) throws Exception {
        ToolchainManager manager = container.lookup(ToolchainManager.class);
        Map<String, String> wanted = goal.entries("jdkToolchain");
        List<Toolchain> matching = wanted.isEmpty() ? List.of() : manager.getToolchains(session, "jdk", wanted);
        return (matching.isEmpty() ? ofModule(manager, session) : Optional.of(matching.get(0)))
                .map(toolchain -> toolchain.findTool("java"));
    }

    /** Maven 4 takes the module from the scope of a running goal, and not from the session. */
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
