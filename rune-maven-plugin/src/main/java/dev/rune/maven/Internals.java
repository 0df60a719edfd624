package dev.rune.maven;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;

/** Reaches the parts of Maven that are private, or that differ between its versions. */
public final class Internals {
    private Internals() {}

    public static Optional<Field> field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return Optional.of(field);
                }
            }
        }
        return Optional.empty();
    }

    public static Optional<Object> value(Object owner, String fieldName) {
        return field(owner, fieldName).map(field -> {
            try {
                return field.get(owner);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static <T> T required(Object owner, String fieldName, Class<T> type) {
        return value(owner, fieldName)
                .filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new UnsupportedOperationException("it has no " + fieldName));
    }

    /** Calls the public method of this name that takes this many arguments. */
    static Object call(Object target, String name, Object... arguments) throws Exception {
        Method method = Arrays.stream(target.getClass().getMethods())
                .filter(candidate ->
                        candidate.getName().equals(name) && candidate.getParameterCount() == arguments.length)
                .filter(candidate -> arguments.length == 0 || candidate.getParameterTypes()[0].isInstance(arguments[0]))
                .findFirst()
                .orElseThrow(() -> new UnsupportedOperationException("This Maven has no " + name));
        return invoke(method, target, arguments);
    }

    /** Calls a method, and throws what the method threw without the wrapper that reflection adds. */
    public static Object invoke(Method method, Object target, Object... arguments) throws Exception {
        try {
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error) {
                throw (Error) e.getCause();
            }
            throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
        }
    }
}
