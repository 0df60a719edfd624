package dev.rune.model.values;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the compared values from what a test threw. It uses reflection, as the test's libraries are not Rune's. */
public final class ThrownValues {
    private static final String OPENTEST = "org.opentest4j.AssertionFailedError";

    private ThrownValues() {}

    /** Returns the values of the root cause, or of the first failure among several that were collected. */
    public static Optional<Values> of(Throwable thrown) throws ReflectiveOperationException {
        Throwable root = rootOf(thrown);
        if (!(root instanceof AssertionError)) {
            return Optional.empty();
        }
        String message = String.valueOf(root.getMessage());
        if (isA(root, OPENTEST)) {
            Object expected = call(root, "getExpected");
            Object actual = call(root, "getActual");
            if (expected != null && actual != null) {
                return Optional.of(MessageValues.given(
                        message,
                        String.valueOf(call(expected, "getStringRepresentation")),
                        String.valueOf(call(actual, "getStringRepresentation")),
                        isSet(expected) || isSet(actual)));
            }
        } else if (isA(root, "org.junit.ComparisonFailure") || isA(root, "junit.framework.ComparisonFailure")) {
            return Optional.of(MessageValues.given(
                    message,
                    String.valueOf(call(root, "getExpected")),
                    String.valueOf(call(root, "getActual")),
                    false));
        }
        return MessageValues.in(message);
    }

    /** True for the error of {@code assertAll} or of soft assertions, which has its failures as suppressed ones. */
    public static boolean isCollector(String type) {
        return type.endsWith("MultipleFailuresError");
    }

    private static Throwable rootOf(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Throwable root = thrown;
        for (Throwable next = thrown; next != null && seen.add(next); ) {
            root = next;
            Throwable[] collected = root.getSuppressed();
            next = isCollector(root.getClass().getName()) && collected.length > 0 ? collected[0] : root.getCause();
        }
        return root;
    }

    private static boolean isSet(Object wrapper) throws ReflectiveOperationException {
        Object type = call(wrapper, "getType");
        return type instanceof Class && Set.class.isAssignableFrom((Class<?>) type);
    }

    private static boolean isA(Object value, String className) {
        Class<?> type = value.getClass();
        while (type != null && !type.getName().equals(className)) {
            type = type.getSuperclass();
        }
        return type != null;
    }

    private static @Nullable Object call(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }
}
