package dev.rune.provider.surefire;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls Surefire by reflection, because its types moved and changed between the versions that this one jar serves. */
public final class Reflect {
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<Map<String, List<Method>>>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
    };

    private Reflect() {}

    public static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Reflect.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw unsupported("there is no " + name, e);
        }
    }

    public static boolean exists(String name) {
        try {
            Class.forName(name, false, Reflect.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    static List<Method> methods(Class<?> type, String name) {
        return METHODS.get(type).getOrDefault(name, Collections.emptyList());
    }

    public static boolean has(Object target, String method) {
        return !methods(target.getClass(), method).isEmpty();
    }

    static Object get(Object target, String getter) {
        return requireNonNull(call(target, getter), getter);
    }

    /** Calls the public method of this name that takes this many arguments. */
    public static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
        for (Method method : methods(target.getClass(), name)) {
            if (method.getParameterCount() == arguments.length) {
                method.setAccessible(true);
                return invoke(method, target, arguments);
            }
        }
        throw unsupported(target.getClass().getName() + " has no " + name, null);
    }

    public static @Nullable Object invoke(Method method, Object target, @Nullable Object @Nullable [] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    /** Finds the one constructor, of any access, that starts with the given parameter and has this many. */
    public static Constructor<?> constructor(Class<?> type, Class<?> first, int parameters) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == parameters && constructor.getParameterTypes()[0] == first) {
                constructor.setAccessible(true);
                return constructor;
            }
        }
        throw unsupported(type.getName() + " has no constructor of " + parameters + " parameters", null);
    }

    public static Object create(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    public static <T> T proxy(Class<T> type, Calls calls) {
        return type.cast(proxy(type.getClassLoader(), new Class<?>[] {type}, calls));
    }

    static Object proxy(ClassLoader loader, Class<?>[] types, Calls calls) {
        Object identity = new Object();
        return Proxy.newProxyInstance(
                loader,
                types,
                (self, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? objectMethod(self, identity, method, arguments)
                        : calls.answer(method, arguments == null ? new Object[0] : arguments));
    }

    private static @Nullable Object objectMethod(Object self, Object identity, Method method, Object[] arguments) {
        return method.getName().equals("equals")
                ? (Object) (self == arguments[0])
                : invoke(method, identity, arguments);
    }

    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        if (cause instanceof Error) {
            throw (Error) cause;
        }
        return cause instanceof RuntimeException ? (RuntimeException) cause : new IllegalStateException(cause);
    }

    public static IllegalStateException unsupported(String detail, @Nullable Throwable cause) {
        return new IllegalStateException(
                "Rune does not know this Surefire: " + detail + ". Run with -Drune.skip to use Surefire alone.", cause);
    }

    /** The behaviour of a proxy. */
    public interface Calls {
        @Nullable
        Object answer(Method method, Object[] arguments);
    }
}
