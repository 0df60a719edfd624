package dev.rune.trace;

import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes which environment variables and system properties a JVM reads. */
final class SettingTracer {
    private static final String LOG4J = "org.apache.logging.log4j.util.";

    /** These JDK classes only pass a setting on to their caller, so the caller is its real reader. */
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

    /** These are the identity hashes of the known listers' copies of the properties. A clash only adds an input. */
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

    @SuppressWarnings("ReferenceEquality") // Only this one instance is the system's.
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
        // The JDK keeps what it reads for a runner and tests may use it, so only a runner's direct reads are left out.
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

    /** Finds the code that lists the settings. Spring's property sources are skipped, as they list for their callers. */
    private static StackTraceElement lister() {
        return new Callers().firstOutsideJdk("org.springframework.core.env.", "org.springframework.util.");
    }

    /** Returns the lister's row in {@link #KNOWN_LISTERS}, or null if it has none. */
    private static String @Nullable [] familiesOf(StackTraceElement lister) {
        for (String[] known : KNOWN_LISTERS) {
            if (Callers.isIn(lister, known[0])) {
                return known;
            }
        }
        return null;
    }
}
