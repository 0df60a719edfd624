package dev.rune.cache.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.store.Uncacheable;
import dev.rune.option.Arguments;
import dev.rune.trace.Access;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts into a key what a JVM reads as it starts, before the tracer's hooks can see it. */
public final class JvmKey {
    /** Jenkins' withMaven gives these properties to every JVM, with new values in each build. Only Maven uses them. */
    static final String JENKINS_PROPERTY = "maven\\.ext\\.class\\.path|org\\.jenkinsci\\.[^=]*";

    private static final Pattern JENKINS_OPTION = Pattern.compile("-D(" + JENKINS_PROPERTY + ")=(.*)");
    private static final List<String> TRACED_JDKS = Arrays.asList("17", "21", "25");
    private static final Pattern JDK_VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(?:1\\.)?(\\d+)");

    /** These options make the JVM itself read files, which the tracer can't see. */
    private static final Pattern FILE_OPTION = Pattern.compile(
            "(?:@|-XX:(?:Flags|VMOptionsFile)=|-Xbootclasspath/a:|--(?:upgrade-)?module-path=|--patch-module=[^=]*=|-javaagent:)([^=]*).*");

    private static final Pattern OPTION_WITH_VALUE = Pattern.compile("--((upgrade-)?module-path|patch-module)");

    /** These options make the JVM itself write files, which the tracer can't see. */
    private static final Pattern WRITING_OPTION = Pattern.compile("-Xloggc:.*|-Xlog:[^:]*:(?!stdout|stderr|:|$).*"
            + "|-XX:(StartFlightRecording|ArchiveClassesAtExit|DumpLoadedClassList|AOTCacheOutput|LogFile)\\b.*");

    private static final Pattern NATIVE_AGENT = Pattern.compile("-(agentpath:|agentlib:|Xrun)(?!jdwp).*");
    private static final byte[] NATIVE_PROGRAM = {0x7f, 'E', 'L', 'F'};

    private JvmKey() {}

    public static void checkSystem() throws Uncacheable {
        if (!System.getProperty("os.name", "").equals("Linux")) {
            throw new Uncacheable("Rune's cache needs Linux");
        }
    }

    public static void checkTraceable(Path jdk) throws IOException {
        Matcher version = JDK_VERSION.matcher(release(jdk));
        String feature = version.find() ? version.group(1) : "of unknown version";
        if (!TRACED_JDKS.contains(feature)) {
            throw new Uncacheable(
                    "Rune can record tests on JDK " + String.join(", ", TRACED_JDKS) + ", and not on JDK " + feature);
        }
    }

    public static void putJdk(Key key, Path jdk) throws IOException {
        key.put("the JDK", release(jdk) + jdk.resolve("lib/modules").toFile().length());
    }

    /** Refuses a JVM that a script starts, because a script could read anything and pass any options. */
    public static void checkLauncher(Path program) throws IOException {
        byte[] start = new byte[NATIVE_PROGRAM.length];
        try (InputStream in = Files.newInputStream(program)) {
            if (in.read(start) < start.length || !Arrays.equals(start, NATIVE_PROGRAM)) {
                throw new Uncacheable("its JVM is started by the script " + program);
            }
        }
    }

    /** Returns the properties that Jenkins sets through the environment. They are inputs only if a test reads them. */
    public static Map<String, String> unkeyedProperties(Map<String, String> environment) {
        Map<String, String> properties = new HashMap<>();
        for (String variable : Arguments.JVM_VARIABLES) {
            Arguments.split(environment.getOrDefault(variable, "")).stream()
                    .map(JENKINS_OPTION::matcher)
                    .filter(Matcher::matches)
                    .forEach(option -> properties.put(option.group(1), option.group(2)));
        }
        return properties;
    }

    /** Keys the JVM's options and working folder, and the locale and time zone, which native code reads untraced. */
    public static void putStart(Key key, List<String> arguments, Path workingFolder, Map<String, String> environment)
            throws IOException {
        for (String name : new TreeSet<>(environment.keySet())) {
            if (name.matches("LANG|LC_[A-Z]+|LOCPATH|TZ|TZDIR|LD_PRELOAD|LD_LIBRARY_PATH|CLASSPATH")) {
                key.putSetting(Access.Kind.VARIABLE, name);
            }
        }
        for (String library : environment.getOrDefault("LD_PRELOAD", "").split("[ :]", -1)) {
            if (library.contains("/")) {
                key.putContent(workingFolder.resolve(library));
            }
        }
        putZone(key, Paths.get("/etc"));
        key.put("the working directory", workingFolder.toString());
        putOptions(key, "the JVM's options", arguments, workingFolder);
        for (String variable : Arguments.JVM_VARIABLES) {
            List<String> options = Arguments.split(environment.getOrDefault(variable, ""));
            putOptions(key, variable, options, workingFolder);
            putFilesOfAgents(key, options, workingFolder);
        }
    }

    /** Keys the time zone. JDK 17 reads it from /etc/timezone, and later JDKs from the target's name of /etc/localtime. */
    public static void putZone(Key key, Path etc) throws IOException {
        key.putContent(etc.resolve("timezone"));
        Path zone = etc.resolve("localtime");
        key.putContent(zone);
        key.put(
                "the time zone",
                Files.isSymbolicLink(zone) ? Files.readSymbolicLink(zone).toString() : "");
    }

    /** An agent from the environment starts before the tracer, and may by then have read a file that its options name. */
    private static void putFilesOfAgents(Key key, List<String> options, Path workingFolder) throws IOException {
        for (String option : options) {
            String[] words = option.startsWith("-javaagent:") ? option.split("[=,;:]", -1) : new String[0];
            for (int i = 2; i < words.length; i++) {
                if (!words[i].endsWith(".exec") && Files.isRegularFile(workingFolder.resolve(words[i]))) {
                    key.putContent(workingFolder.resolve(words[i]));
                }
            }
        }
    }

    private static void putOptions(Key key, String name, List<String> arguments, Path workingFolder)
            throws IOException {
        String previous = "";
        for (String argument : arguments) {
            if (WRITING_OPTION.matcher(argument).matches()) {
                throw new Uncacheable("its JVM writes a file by itself, after " + argument);
            }
            if (NATIVE_AGENT.matcher(argument).matches()) {
                throw new Uncacheable("its JVM has a native agent, " + argument.split("=", 2)[0]);
            }
            if (argument.startsWith("-Djava.system.class.loader=")) {
                throw new Uncacheable("its system class loader starts before Rune can record it");
            }
            if (JENKINS_OPTION.matcher(argument).matches()) {
                continue;
            }
            key.put(name, argument);
            Matcher files = FILE_OPTION.matcher(
                    OPTION_WITH_VALUE.matcher(previous).matches() ? previous + "=" + argument : argument);
            for (String file : files.matches() ? files.group(1).split(":", -1) : new String[0]) {
                if (file.endsWith(".jar")) {
                    key.putArchive(workingFolder.resolve(file));
                } else if (!file.isEmpty()) {
                    key.putContent(workingFolder.resolve(file));
                }
            }
            if (files.matches() && argument.matches("@.*|-XX:VMOptionsFile=.*") && !name.contains(argument)) {
                putOptions(
                        key, name + " in " + argument, optionsIn(workingFolder.resolve(files.group(1))), workingFolder);
            }
            previous = argument.equals("-p") ? "--module-path" : argument;
        }
    }

    private static List<String> optionsIn(Path file) throws IOException {
        String text = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        return Arguments.split(text.replaceAll("(?m)^\\s*#.*", ""));
    }

    /** Reads the JDK's release file. JDK 8's java.home is the jre folder, so there the file is one level up. */
    private static String release(Path jdk) throws IOException {
        Path file = jdk.endsWith("jre") ? jdk.resolveSibling("release") : jdk.resolve("release");
        if (!Files.isRegularFile(file)) {
            throw new Uncacheable(jdk + " has no release file that names its JDK");
        }
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
