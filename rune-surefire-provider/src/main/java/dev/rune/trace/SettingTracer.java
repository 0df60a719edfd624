package dev.rune.trace;

import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
        {"org.hibernate.", "hibernate", "orghibernate", "jakarta", "javax"},
        {"org.eclipse.jetty.util.log.", "orgeclipsejetty", "root", "log", "*level", "*stacks", "*source"},
        {"org.eclipse.jetty.logging.", "orgeclipsejetty", "root", "log", "*level", "*stacks"},
        {"org.jacoco.agent.", "jacocoagent"},
    };

    private final Journal journal;
    private final Properties systemProperties = System.getProperties();

    /** The identity hashes of the copies that known listers have made. A clash only adds an input. */
    private final Set<Integer> copies = ConcurrentHashMap.newKeySet();

    SettingTracer(Journal journal) {
        this.journal = journal;
    }

    /** Returns false if the hook is not about settings. */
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
                if (holdsSystemProperties(call[0])) {
                    read(Access.Kind.PROPERTY, call[1]);
                }
                return true;
            case ALL_PROPERTIES:
                if (holdsSystemProperties(call[0])) {
                    listed(Access.Kind.PROPERTIES);
                }
                return true;
            case PROPERTIES_COPIED:
                if (holdsSystemProperties(call[1]) && familiesOf(lister()) != null) {
                    copies.add(System.identityHashCode(call[0]));
                }
                return true;
            case LOG4J_SETTING:
                if (call[1] instanceof String) {
                    usedFamily((String) call[1], "Log4j");
                }
                return true;
            case SPRING_SETTING:
                if (call[1] != null) {
                    usedFamily(call[1].toString().replace('[', '.').split("\\.", 2)[0], "Spring Boot");
                }
                return true;
            default:
                return false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Any other Properties is the program's own.
    private boolean holdsSystemProperties(@Nullable Object map) {
        return map == systemProperties || (!copies.isEmpty() && copies.contains(System.identityHashCode(map)));
    }

    private void usedFamily(String name, String user) {
        journal.add(Access.Kind.VARIABLES, Access.family(name), user);
        journal.add(Access.Kind.PROPERTIES, Access.family(name), user);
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
        StackTraceElement lister = lister();
        String[] known = familiesOf(lister);
        if (known != null) {
            for (int i = 1; i < known.length; i++) {
                journal.add(kind, known[i], known[0]);
            }
        } else if (!Callers.isRunner(lister)) {
            journal.add(kind, "", lister.toString());
        }
    }

    /** Spring's property sources list for whoever asks them. */
    private static StackTraceElement lister() {
        return new Callers().firstOutsideJdk("org.springframework.core.env.", "org.springframework.util.");
    }

    /** The lister's row of the known ones, if it has one. */
    private static String @Nullable [] familiesOf(StackTraceElement lister) {
        for (String[] known : KNOWN_LISTERS) {
            if (Callers.isIn(lister, known[0])) {
                return known;
            }
        }
        return null;
    }
}
