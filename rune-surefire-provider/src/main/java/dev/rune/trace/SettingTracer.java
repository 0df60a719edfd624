package dev.rune.trace;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Notes which environment variables and system properties a JVM reads. */
final class SettingTracer {
    private static final String LOG4J = "org.apache.logging.log4j.util.";

    /** The JDK's classes that hand a setting on, and make no use of it. */
    private static final String[] ACCESSORS = {
        "java.lang.System",
        "java.lang.ProcessEnvironment",
        "java.util.Properties",
        "java.util.Collections",
        "java.util.HashMap",
        "java.util.stream.",
        "sun.management.RuntimeImpl"
    };

    /** Callers that list all settings, each with the families of names that it uses. */
    private static final String[][] KNOWN_LISTERS = {
        {"org.springframework.boot.context.properties.source."},
        {LOG4J, "log4j", "orgapachelogging", "asynclogger", "disablethreadcontext", "isthreadcontextmapinheritable"},
        {"org.apache.logging.log4j.status.", "log4j"},
        {"org.springframework.boot.cloud.CloudPlatform", "*servicehost", "*serviceport"},
        {"org.testcontainers.shaded.com.github.dockerjava.core.DefaultDockerClientConfig", "docker", "api", "registry"},
        {"org.hibernate.cfg.Environment", "hibernate", "jakarta", "javax"},
        {"org.eclipse.jetty.util.log.", "orgeclipsejetty", "root"},
        {"org.eclipse.jetty.logging.", "orgeclipsejetty", "root"},
        {"org.jacoco.agent.", "jacocoagent"},
    };

    private final Journal journal;
    private final Properties systemProperties = System.getProperties();

    SettingTracer(Journal journal) {
        this.journal = journal;
    }

    /** Returns false if the hook is not about settings. */
    @SuppressWarnings("ReferenceEquality") // Any other Properties is the program's own.
    boolean on(Hook hook, Object[] call) {
        switch (hook) {
            case VARIABLE:
            case VARIABLE_NAME:
                read(Access.Kind.VARIABLE, call[1]);
                return true;
            case ALL_VARIABLES:
            case ALL_VARIABLE_ENTRIES:
            case ALL_VARIABLE_NAMES:
            case ALL_VARIABLE_VALUES:
                listed(Access.Kind.VARIABLES);
                return true;
            case PROPERTY:
                if (call[0] == systemProperties) {
                    read(Access.Kind.PROPERTY, call[1]);
                }
                return true;
            case ALL_PROPERTIES:
                if (call[0] == systemProperties) {
                    listed(Access.Kind.PROPERTIES);
                }
                return true;
            case SPRING_SETTING:
                if (call[1] != null) {
                    String family =
                            Access.family(call[1].toString().replace('[', '.').split("\\.", 2)[0]);
                    journal.add(Access.Kind.VARIABLES, family, "Spring Boot");
                    journal.add(Access.Kind.PROPERTIES, family, "Spring Boot");
                }
                return true;
            default:
                return false;
        }
    }

    private void read(Access.Kind kind, @Nullable Object name) {
        if (!(name instanceof String) || journal.has(kind, (String) name)) {
            return;
        }
        Callers callers = new Callers();
        // What the JDK reads for a runner, it keeps for the tests. So only a runner's direct reads are left out.
        StackTraceElement reader = callers.firstOutside(ACCESSORS);
        boolean copiesAll = Callers.isIn(reader, LOG4J) && callers.includes(LOG4J, "reload");
        if (!Callers.isRunner(reader) && !copiesAll) {
            journal.add(kind, (String) name, "");
        }
    }

    private void listed(Access.Kind kind) {
        if (journal.has(kind, "")) {
            return;
        }
        // Spring's property sources list for whoever asks them.
        StackTraceElement lister =
                new Callers().firstOutsideJdk("org.springframework.core.env.", "org.springframework.util.");
        if (Callers.isRunner(lister)) {
            return;
        }
        for (String[] known : KNOWN_LISTERS) {
            if (Callers.isIn(lister, known[0])) {
                for (int i = 1; i < known.length; i++) {
                    journal.add(kind, known[i], known[0]);
                }
                return;
            }
        }
        journal.add(kind, "", lister.toString());
    }
}
