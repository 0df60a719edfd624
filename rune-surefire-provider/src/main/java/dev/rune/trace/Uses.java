package dev.rune.trace;

import dev.rune.trace.use.Usage;
import dev.rune.trace.use.Use;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Numbers what this JVM uses of the project, and hears from the probes and the journal of each use. */
final class Uses implements IntConsumer {
    static final int MAX_USES = 1 << 20;

    /** Spring and Hibernate read every class file of a package, and load the classes whose annotations they want. */
    private static final String[] SCANNERS = {
        "org.springframework.core.type.classreading.", "org.hibernate.boot.archive.", "org.jboss.jandex."
    };

    /** Byte Buddy reads a class file to make a mock of it, whose real methods have their own probes. */
    private static final String MOCK_MAKER = "net.bytebuddy.";

    private final boolean[] seen;
    private final Usage usage = new Usage();
    final Attribution attribution;
    private final Map<Use, Integer> numbers = new HashMap<>();
    private final Set<String> classes;
    private final Set<String> packages = new HashSet<>();
    private final Set<String> elements;

    /**
     * @param classes the names of the project's classes, with slashes
     * @param elements the folders and archives that they are in
     * @param seen the flags that the probes look at
     */
    Uses(Collection<String> classes, Set<String> elements, boolean[] seen) {
        this.seen = seen;
        attribution = new Attribution(usage, seen);
        this.classes = new HashSet<>(classes);
        this.elements = elements;
        for (String name : classes) {
            packages.add(packageOf(name));
        }
        // This loads the classes that are needed under the lock.
        numberOf(Use.Kind.CLASS, "", "");
    }

    boolean isProjects(@Nullable String className) {
        return classes.contains(className);
    }

    int numberOf(Use.Kind kind, String subject, String detail) {
        Use use = new Use(kind, subject, detail);
        synchronized (attribution) {
            Integer known = numbers.get(use);
            if (known != null) {
                return known;
            }
            if (numbers.size() == MAX_USES) {
                throw new IllegalStateException("a JVM used more than " + MAX_USES + " methods and files");
            }
            usage.uses.add(use);
            numbers.put(use, numbers.size());
            return numbers.size() - 1;
        }
    }

    /** A probe calls this, unless its use has been seen in this stretch. */
    @Override
    public void accept(int number) {
        synchronized (attribution) {
            Use use = usage.uses.get(number);
            if (use.kind == Use.Kind.INITIALISER_START) {
                attribution.initialiserStarted(use.subject);
            } else if (use.kind == Use.Kind.INITIALISER_END) {
                attribution.initialiserEnded(use.subject);
            } else if (use.kind == Use.Kind.STATIC_STORE) {
                attribution.storedInStaticField(number, use.subject);
            } else {
                attribution.used(number);
            }
        }
    }

    /** Notes a look for a class file. Every library class is looked for too, so only the project's packages count. */
    void lookedFor(String path) {
        String name = classAt(path);
        if (name != null && packages.contains(packageOf(name))) {
            attribution.loaded(numberOf(Use.Kind.CLASS, name, ""));
        }
    }

    /** Notes each access, and not only the first. Settings count for the whole JVM, which reads many of them only once. */
    void accessed(Access.Kind kind, String subject) {
        boolean isContent = kind == Access.Kind.CONTENT || kind == Access.Kind.ENTRY;
        if (!kind.looksAtFile() && kind != Access.Kind.OUTSIDE) {
            return;
        }
        String className = classAt(subject);
        if (className != null) {
            if (isContent) {
                readClassFile(className);
            }
            return;
        }
        int number = numberOf(Use.Kind.ACCESS, subject, kind.name());
        // A library may also remember that a resource is absent.
        if ((isContent || Disk.isWithin(elements, subject)) && !seen[number] && mayBeKept(new Callers())) {
            attribution.usedForGood(number);
        } else {
            attribution.used(number);
        }
    }

    void write(DataOutputStream out) throws IOException {
        synchronized (attribution) {
            attribution.cut();
            usage.write(out);
        }
    }

    private void readClassFile(String className) {
        Callers callers = new Callers();
        if (callers.includes("", "loadClass") || callers.includes("", "findClass")) {
            return;
        }
        StackTraceElement reader = callers.firstOutsideJdk("dev.rune.scan.");
        if (Callers.isIn(reader, MOCK_MAKER)) {
            attribution.used(numberOf(Use.Kind.CLASS, className, ""));
        } else if (!Callers.isRunner(reader)) {
            Use.Kind kind = callers.includesAny(SCANNERS) ? Use.Kind.HEADER : Use.Kind.BYTES;
            attribution.usedForGood(numberOf(kind, className, ""));
        }
    }

    /** True if a library reads the file, which may then serve later classes from memory, as with templates and bundles. */
    private boolean mayBeKept(Callers callers) {
        return callers.includesAny("java.util.ResourceBundle")
                || !isProjects(callers.firstOutsideJdk().getClassName().replace('.', '/'));
    }

    /** Returns the class that a path in one of the project's folders or archives is for, or null if it is no class file. */
    private @Nullable String classAt(String path) {
        if (path.endsWith(".class")) {
            for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
                if (elements.contains(path.substring(0, path.charAt(end - 1) == '!' ? end - 1 : end))) {
                    return Use.classOf(path.substring(end + 1));
                }
            }
        }
        return null;
    }

    private static String packageOf(String className) {
        return className.substring(0, className.lastIndexOf('/') + 1);
    }
}
