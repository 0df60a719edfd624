package dev.rune.provider.platform;

import dev.rune.provider.surefire.Reflect;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;

/** Checks that a project without the extension declares a launcher and engines, which Surefire adds only for itself. */
public final class PlatformRequirements {
    private PlatformRequirements() {}

    public static void checkLauncher() {
        if (!Reflect.exists("org.junit.platform.launcher.Launcher")) {
            throw missing(
                    "it runs tests through the JUnit Platform's launcher",
                    "org.junit.platform",
                    "junit-platform-launcher");
        }
    }

    /** Fails if the class's engine is missing, since its tests would otherwise be left out silently. */
    static void checkEngines(Class<?> testClass) {
        Set<String> annotations = new HashSet<>();
        for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
            collect(type.getAnnotations(), annotations);
            for (Method method : type.getDeclaredMethods()) {
                collect(method.getAnnotations(), annotations);
            }
        }
        String name = testClass.getName();
        if (annotations.contains("org.junit.Test") && !Reflect.exists("org.junit.vintage.engine.VintageTestEngine")) {
            throw missing(name + " has JUnit 4 tests", "org.junit.vintage", "junit-vintage-engine");
        }
        if (annotations.contains("org.junit.jupiter.api.Test")
                && !Reflect.exists("org.junit.jupiter.engine.JupiterTestEngine")) {
            throw missing(name + " has Jupiter tests", "org.junit.jupiter", "junit-jupiter-engine");
        }
        if (annotations.contains("org.testng.annotations.Test")
                && !Reflect.exists("org.junit.support.testng.engine.TestNGTestEngine")) {
            throw missing(name + " has TestNG tests", "org.junit.support", "testng-engine");
        }
    }

    private static void collect(Annotation[] annotations, Set<String> names) {
        for (Annotation annotation : annotations) {
            names.add(annotation.annotationType().getName());
        }
    }

    private static IllegalStateException missing(String why, String group, String artifact) {
        return new IllegalStateException(String.format(
                "Rune's provider needs %3$s, because %1$s. Add to the project's dependencies, in the version that fits"
                        + " its other JUnit libraries:%n  <dependency>%n    <groupId>%2$s</groupId>%n"
                        + "    <artifactId>%3$s</artifactId>%n    <scope>test</scope>%n  </dependency>",
                why, group, artifact));
    }
}
