package dev.rune.scan;

import static java.util.Collections.singleton;
import static java.util.stream.Collectors.toList;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The class files of one class path, each read once. Not thread-safe. */
public final class ClassFiles {
    private final ClassLoader loader;
    private final Map<String, Optional<ClassFile>> known = new HashMap<>();

    /** The loader is used only to find class files, and loads no class. */
    public ClassFiles(ClassLoader loader) {
        this.loader = loader;
    }

    /** Returns a loader that sees the given class path, but none of the calling program's classes. */
    public static URLClassLoader finderOf(List<Path> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path element : classPath) {
            urls.add(element.toUri().toURL());
        }
        return new URLClassLoader(
                urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    }

    /** Reads a class file. The result is empty for a class that is absent or damaged, or that is in {@code java.*}. */
    public Optional<ClassFile> find(String name) {
        return name.startsWith("java.") ? Optional.empty() : known.computeIfAbsent(name, this::read);
    }

    /** The class and its supertypes. */
    public List<ClassFile> lineage(String name) {
        return closure(name, type -> type.supertypes);
    }

    /** The class with its supertypes and nested classes, and theirs. */
    public List<ClassFile> family(String name) {
        return closure(
                name,
                type -> Stream.concat(type.supertypes.stream(), type.members.stream())
                        .collect(toList()));
    }

    /** Returns the class and the inner classes that it declares or inherits, at any depth, each named as a member of it. */
    public Map<String, ClassFile> withInnerClasses(String name) {
        Map<String, ClassFile> found = new LinkedHashMap<>();
        find(name).ifPresent(type -> addInnerClasses(name, type, new HashSet<>(), found));
        return found;
    }

    /** Recurses with a guard, because an inner class may extend the class around it and so inherit itself. */
    private void addInnerClasses(String name, ClassFile type, Set<ClassFile> around, Map<String, ClassFile> found) {
        if (!around.add(type)) {
            return;
        }
        found.putIfAbsent(name, type);
        for (ClassFile declaring : lineage(type.name)) {
            for (String member : declaring.members) {
                String simpleName = member.substring(member.lastIndexOf('$') + 1);
                find(member)
                        .filter(inner -> inner.isInner() && inner.isConcrete())
                        .ifPresent(inner -> addInnerClasses(name + "$" + simpleName, inner, around, found));
            }
        }
        around.remove(type);
    }

    /** The annotations, and those that their own types carry, as a composed annotation does. */
    public List<Annotation> expand(List<Annotation> direct) {
        List<Annotation> all = new ArrayList<>(direct);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            if (seen.add(all.get(i).type)) {
                find(all.get(i).type).ifPresent(type -> all.addAll(type.annotations));
            }
        }
        return all;
    }

    private List<ClassFile> closure(String name, Function<ClassFile, List<String>> neighbours) {
        Set<ClassFile> found = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(singleton(name));
        while (!open.isEmpty()) {
            find(open.remove()).filter(found::add).ifPresent(type -> open.addAll(neighbours.apply(type)));
        }
        return new ArrayList<>(found);
    }

    private Optional<ClassFile> read(String name) {
        URL file = loader.getResource(name.replace('.', '/') + ".class");
        try {
            return file == null ? Optional.empty() : Optional.of(new ClassFile(bytesOf(file)));
        } catch (IOException | RuntimeException damaged) {
            return Optional.empty();
        }
    }

    /** Reads without the URL cache, which would share the jar with other threads and keep it open for a daemon's life. */
    private static byte[] bytesOf(URL file) throws IOException {
        URLConnection connection = file.openConnection();
        connection.setUseCaches(false);
        try (DataInputStream in = new DataInputStream(connection.getInputStream())) {
            byte[] bytes = new byte[connection.getContentLength()];
            in.readFully(bytes);
            return bytes;
        }
    }
}
