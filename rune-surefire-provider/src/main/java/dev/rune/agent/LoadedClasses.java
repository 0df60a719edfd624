package dev.rune.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks at the classes that a test JVM has loaded, for the sake of JVMs that {@link Standby stand by}. */
public final class LoadedClasses {
    /** If a file has the ticket's name plus this suffix, the JVM ends its tests by listing its classes there. */
    public static final String LIST_SUFFIX = "-loaded";

    private static final String OF_JDK = "(java|javax|jdk|sun|com\\.sun)\\..*";

    private static final String OF_FRAMEWORK =
            "(org\\.(junit|testng|opentest4j|apache\\.maven\\.surefire)|junit|dev\\.rune)\\..*";

    private static @Nullable Instrumentation jvmToList;

    private LoadedClasses() {}

    static synchronized void listLater(Instrumentation jvm) {
        jvmToList = jvm;
    }

    /** Lists the classes of libraries and the JDK, if Maven has asked for that. */
    public static synchronized void listIfAsked(File ticket) {
        Instrumentation jvm = jvmToList;
        if (jvm != null) {
            untraced(() -> {
                try {
                    Files.write(new File(ticket + LIST_SUFFIX).toPath(), namesIn(jvm), UTF_8);
                } catch (IOException | SecurityException onlyTimeIsLost) {
                    // The next JVM loads its classes when it needs them.
                }
            });
        }
    }

    private static List<String> namesIn(Instrumentation jvm) {
        Pattern ofFramework = Pattern.compile(OF_FRAMEWORK);
        // Outside a watch no later run confirms, and a test might transform a library's classes as they load.
        Pattern ofOthers = Pattern.compile(Tracing.ofThisJvm().isPresent() ? ".*" : OF_JDK);
        List<String> first = new ArrayList<>();
        List<String> later = new ArrayList<>();
        ClassLoader system = ClassLoader.getSystemClassLoader();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            String name = type.getName();
            ClassLoader loader = type.getClassLoader();
            if ((loader == null || loader == system.getParent() || (loader == system && !isFromFolder(type)))
                    && !type.isArray()
                    && name.indexOf('/') < 0) {
                // The test framework comes first, as every run needs it.
                if (ofFramework.matcher(name).matches()) {
                    first.add(name);
                } else if (ofOthers.matcher(name).matches()) {
                    later.add(name);
                }
            }
        }
        first.addAll(later);
        return first;
    }

    /** A library may refer to a class of the project's, or the project may now have a class of a library's name. */
    static boolean anyIn(Instrumentation jvm, List<String> folders) {
        AtomicBoolean any = new AtomicBoolean();
        untraced(() -> {
            Map<String, Boolean> packages = new HashMap<>();
            ClassLoader system = ClassLoader.getSystemClassLoader();
            for (Class<?> type : jvm.getAllLoadedClasses()) {
                if (type.getClassLoader() == system && !type.isArray()) {
                    String name = type.getName().replace('.', '/');
                    String folder = name.substring(0, name.lastIndexOf('/') + 1);
                    if (isFromFolder(type)
                            || (packages.computeIfAbsent(folder, first -> exists(folders, first))
                                    && exists(folders, name + ".class"))) {
                        any.set(true);
                    }
                }
            }
        });
        return any.get();
    }

    private static boolean isFromFolder(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source != null
                && source.getLocation() != null
                && source.getLocation().getPath().endsWith("/");
    }

    private static boolean exists(List<String> folders, String name) {
        return folders.stream().anyMatch(folder -> new File(folder, name).exists());
    }

    private static void untraced(Runnable work) {
        Optional<Tracing> tracing = Tracing.ofThisJvm();
        if (tracing.isPresent()) {
            tracing.get().untraced(work);
        } else {
            work.run();
        }
    }
}
