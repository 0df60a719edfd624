package dev.rune.scan;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The test frameworks whose annotations Rune knows. */
public enum Framework {
    JUPITER("JUnit Jupiter", "org\\.junit\\.jupiter\\.api\\.Test(Template|Factory)?"),
    JUNIT_4("JUnit 4", "org\\.junit\\.(Test|experimental\\.theories\\.Theory)"),
    TESTNG("TestNG", "org\\.testng\\.annotations\\.Test");

    public final String title;
    private final Pattern testAnnotation;

    Framework(String title, String testAnnotation) {
        this.title = title;
        this.testAnnotation = Pattern.compile(testAnnotation);
    }

    /** Returns the framework whose test this annotation marks, or empty if it marks none or a disabled one. */
    static Optional<Framework> of(Annotation annotation) {
        return Stream.of(values())
                .filter(framework ->
                        framework.testAnnotation.matcher(annotation.type).matches())
                .filter(framework -> !annotation.values("enabled").contains("false"))
                .findFirst();
    }
}
