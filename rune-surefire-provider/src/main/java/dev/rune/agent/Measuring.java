package dev.rune.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarFile;

/**
 * Measures coverage in this JVM, and in the Java programs that it starts. Each JVM has a data file of its own, which is
 * empty until the JVM exits, so a JVM that is killed can't spoil another's data.
 */
public final class Measuring {
    /** This prefix asks the agent for coverage. The argument ends with the URI of a file of the properties below. */
    public static final String PREFIX = "coverage:";

    public static final String JACOCO = "jacoco";
    public static final String FOLDER = "folder";
    public static final String INCLUDES = "includes";
    public static final String OFFLINE = "offline";

    /** The data file of a JVM that a test has started has a name with this prefix. */
    public static final String CHILD = "child";

    /** This regular expression matches the JVM option that starts JaCoCo's own agent. */
    public static final String JACOCO_AGENT = "-javaagent:[^=]*jacoco[^=/\\\\]*\\.jar(=.*)?";

    private static final String RUNTIME = "org.jacoco.agent.rt.RT";

    private static boolean started;

    private Measuring() {}

    static void start(String argument, Instrumentation jvm) throws IOException {
        // A program may be given the agent both in its command and in its environment.
        if (started) {
            return;
        }
        started = true;
        boolean isChild = argument.startsWith(PREFIX + CHILD);
        String uri = argument.substring(argument.indexOf("file:"));
        Properties settings = new Properties();
        try (InputStream in = new FileInputStream(new File(URI.create(uri)))) {
            settings.load(in);
        }
        File data = new File(settings.getProperty(FOLDER), (isChild ? CHILD : "test") + System.nanoTime() + ".exec");
        try {
            // A class can be instrumented only once, so Rune copies the data if the project's own JaCoCo is in use.
            if (hasProjectsAgent() || (settings.containsKey(OFFLINE) && hasProjectsRuntime())) {
                new FileOutputStream(data).close();
                Runtime.getRuntime().addShutdownHook(new Thread(new CopyOfProjectsData(data), "rune-coverage"));
            } else {
                startJacoco(settings, data, jvm);
            }
            ChildJvms.giveAgent("-javaagent:" + ProviderAgent.jar() + "=" + PREFIX + CHILD + ":" + uri, jvm);
        } catch (ReflectiveOperationException | UnmodifiableClassException e) {
            throw new IOException("Rune cannot measure coverage in this JVM", e);
        }
    }

    private static boolean hasProjectsRuntime() {
        return ClassLoader.getSystemResource(RUNTIME.replace('.', '/') + ".class") != null;
    }

    private static boolean hasProjectsAgent() {
        List<String> options;
        try {
            options = ManagementFactory.getRuntimeMXBean().getInputArguments();
        } catch (NoClassDefFoundError modularProgram) {
            return false;
        }
        for (String option : options) {
            if (option.matches(JACOCO_AGENT)) {
                return true;
            }
        }
        return false;
    }

    private static void startJacoco(Properties settings, File data, Instrumentation jvm)
            throws IOException, ReflectiveOperationException {
        JarFile jar = new JarFile(settings.getProperty(JACOCO));
        jvm.appendToSystemClassLoaderSearch(jar);
        // Without an id, JaCoCo would ask a name server for this machine's name.
        String options = "sessionid=rune,destfile=" + data + ",includes=" + settings.getProperty(INCLUDES);
        Class.forName(
                        jar.getManifest().getMainAttributes().getValue("Premain-Class"),
                        true,
                        ClassLoader.getSystemClassLoader())
                .getMethod("premain", String.class, Instrumentation.class)
                .invoke(null, options, jvm);
    }

    private static final class CopyOfProjectsData implements Runnable {
        private final File file;

        CopyOfProjectsData(File file) {
            this.file = file;
        }

        @Override
        public void run() {
            try (OutputStream out = new FileOutputStream(file)) {
                Method getAgent =
                        ClassLoader.getSystemClassLoader().loadClass(RUNTIME).getMethod("getAgent");
                out.write((byte[]) getAgent.getReturnType()
                        .getMethod("getExecutionData", boolean.class)
                        .invoke(getAgent.invoke(null), false));
            } catch (ReflectiveOperationException noInstrumentedClassRan) {
                file.delete();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
