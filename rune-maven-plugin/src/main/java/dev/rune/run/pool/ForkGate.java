package dev.rune.run.pool;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.Internals;
import dev.rune.provider.surefire.Reflect;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.ExecutorService;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the factory that Surefire, from 3.0.0-M5 on, calls before it starts each JVM. That is the one place to
 * refuse a JVM, and to hear what it writes past System.out, which Surefire would call a corrupted channel.
 */
final class ForkGate {
    private static final String DEFAULT_FACTORY = "org.apache.maven.plugin.surefire.extensions.LegacyForkNodeFactory";
    private static final Pattern NATIVE_OUTPUT = Pattern.compile("Corrupted [^']* Stream '(.*)'\\.", Pattern.DOTALL);

    private final LeasedGoal goal;
    private final Object arguments;
    private volatile String lastError = "";

    private ForkGate(LeasedGoal goal, Object arguments) {
        this.goal = goal;
        this.arguments = arguments;
    }

    static void install(Object mojo, LeasedGoal goal) throws ReflectiveOperationException {
        Field field = Internals.field(mojo, "forkNode").orElse(null);
        // The gate may be there already, as some Mavens call the listener twice if a POM declares the extension.
        if (field == null || goal.isGated) {
            return;
        }
        Object chosen = field.get(mojo);
        Object factory = chosen != null
                ? chosen
                : mojo.getClass()
                        .getClassLoader()
                        .loadClass(DEFAULT_FACTORY)
                        .getConstructor()
                        .newInstance();
        field.set(
                mojo,
                Proxy.newProxyInstance(
                        field.getType().getClassLoader(),
                        new Class<?>[] {field.getType()},
                        (self, method, given) -> method.getName().equals("createForkChannel")
                                ? Reflect.invoke(method, factory, new Object[] {
                                    new ForkGate(goal, given[0]).admit(method.getParameterTypes()[0])
                                })
                                : Reflect.invoke(method, factory, given)));
        goal.isGated = true;
    }

    private Object admit(Class<?> argumentsType) throws IOException {
        int forkNumber = (Integer) requireNonNull(Reflect.call(arguments, "getForkChannelId"));
        Lease lease = goal.lease;
        if (lease == null) {
            stopTimer();
        }
        try {
            if (lease != null && !lease.jvms.admit(forkNumber)) {
                throw new IOException("Rune starts no further JVM");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted", e);
        }
        return Reflect.proxy(argumentsType, (method, given) -> answer(forkNumber, method, given));
    }

    /** Surefire looks at a JVM's deadline ten times a second. A spare has none, and may wait for hours. */
    private void stopTimer() {
        Internals.value(arguments, "this$0")
                .flatMap(starter -> Internals.value(starter, "timeoutCheckScheduler"))
                .ifPresent(timer -> ((ExecutorService) timer).shutdown());
    }

    private @Nullable Object answer(int forkNumber, Method method, Object[] given) {
        String text = given.length == 1 ? String.valueOf(given[0]) : "";
        Matcher line = NATIVE_OUTPUT.matcher(text);
        if (method.getName().equals("dumpStreamText") && line.matches()) {
            Lease lease = goal.lease;
            if (lease != null) {
                lease.jvms.nativeOutput(forkNumber, line.group(1), line.group(1).equals(lastError));
            }
            return new File("");
        }
        if (method.getName().equals("logWarningAtEnd") && text.startsWith("Corrupted ")) {
            return null;
        }
        Object answer = Reflect.invoke(method, arguments, given);
        return method.getName().equals("getConsoleLogger")
                ? noteErrors(method.getReturnType(), requireNonNull(answer))
                : answer;
    }

    /** Wraps the logger to note the last line that Surefire logs as a JVM's error, so that it is not shown twice. */
    private Object noteErrors(Class<?> type, Object logger) {
        return Reflect.proxy(type, (method, given) -> {
            if (method.getName().equals("error")) {
                lastError = String.valueOf(given[0]);
            }
            return Reflect.invoke(method, logger, given);
        });
    }
}
