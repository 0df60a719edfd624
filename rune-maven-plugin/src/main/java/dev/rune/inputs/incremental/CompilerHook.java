package dev.rune.inputs.incremental;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.rune.maven.GoalNames;
import dev.rune.maven.Internals;
import dev.rune.maven.MavenLifecycle;
import dev.rune.provider.surefire.Reflect;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/**
 * Comes between the compiler plugin and its compiler. The plugin sees an empty folder and does all that it does in a clean
 * build, with its own options and toolchain, while a {@link Driver} decides which sources the compiler is given.
 */
@Named("rune-compiler")
@Singleton
public final class CompilerHook implements MojoExecutionListener {
    /** Decides what to compile. */
    public interface Driver {
        /** Returns the result to give to the plugin, or empty if the compiler had nothing to do. */
        Optional<Javac.Result> compile(Set<Path> sources, Javac javac) throws Exception;
    }

    /** Runs a goal of the compiler plugin under a driver. */
    public static void run(MavenProject project, MojoExecution goal, Driver driver, MavenLifecycle.GoalWork work)
            throws Exception {
        project.setContextValue(keyOf(goal), driver);
        try {
            work.run();
        } finally {
            project.setContextValue(keyOf(goal), null);
        }
    }

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        Driver driver = (Driver) event.getProject().getContextValue(keyOf(event.getExecution()));
        Field field = driver == null
                ? null
                : Internals.field(event.getMojo(), "compilerManager").orElse(null);
        if (field == null) {
            return;
        }
        try {
            Object manager = field.get(event.getMojo());
            field.set(
                    event.getMojo(),
                    proxy(
                            field.getType(),
                            (self, method, arguments) -> driven(
                                    Internals.invoke(method, manager, arguments), method.getReturnType(), driver)));
        } catch (IllegalAccessException e) {
            throw new MojoExecutionException("Rune cannot reach the compiler of this plugin: " + e, e);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private static Object driven(Object compiler, Class<?> type, Driver driver) {
        return proxy(
                type,
                (self, method, arguments) -> method.getName().equals("performCompile")
                        ? perform(compiler, method, arguments[0], driver)
                        : Internals.invoke(method, compiler, arguments));
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }

    private static String keyOf(MojoExecution goal) {
        return CompilerHook.class.getName() + " " + GoalNames.fullName(goal) + "@" + goal.getExecutionId();
    }

    private static Object perform(Object compiler, Method performCompile, Object configuration, Driver driver)
            throws Exception {
        Set<?> given = (Set<?>) requireNonNull(Reflect.call(configuration, "getSourceFiles"));
        Map<Path, File> files = new LinkedHashMap<>();
        given.forEach(file -> files.put(((File) file).toPath().toAbsolutePath().normalize(), (File) file));
        AtomicReference<Object> last = new AtomicReference<>();
        Optional<Javac.Result> result = driver.compile(files.keySet(), sources -> {
            // The plugin's order of the sources is kept, as it is the order of the errors.
            Set<File> chosen = files.entrySet().stream()
                    .filter(file -> sources.contains(file.getKey()))
                    .map(Map.Entry::getValue)
                    .collect(toCollection(LinkedHashSet::new));
            Reflect.call(configuration, "setSourceFiles", chosen);
            last.set(Internals.invoke(performCompile, compiler, configuration));
            return resultOf(requireNonNull(last.get()));
        });
        return result.isPresent()
                ? requireNonNull(last.get())
                : performCompile.getReturnType().getConstructor().newInstance();
    }

    private static Javac.Result resultOf(Object result) {
        List<Remark> remarks = new ArrayList<>();
        for (Object message : (List<?>) requireNonNull(Reflect.call(result, "getCompilerMessages"))) {
            remarks.add(new Remark(
                    String.valueOf(Reflect.call(message, "getKind"))
                            .toUpperCase(Locale.ROOT)
                            .contains("WARNING"),
                    Objects.toString(Reflect.call(message, "getFile"), ""),
                    message.toString()));
        }
        return new Javac.Result(Boolean.TRUE.equals(Reflect.call(result, "isSuccess")), remarks);
    }
}
