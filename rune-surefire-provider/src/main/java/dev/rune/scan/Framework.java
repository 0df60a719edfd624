package dev.rune.scan;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The test frameworks whose annotations Rune knows. */
public enum Framework {
    JUPITER("JUnit Jupiter", "org\\.junit\\.jupiter\\.api\\.Test(Template|Factory)?"),
    JUNIT_4("JUnit 4", "org\\.junit\\.(Test|experimental\\.theories\\.Theory)"),
    TESTNG("TestNG", "org\\.testng\\.annotations\\.Test");

    private final String title;
    private final Pattern testAnnotation;

    Framework(String title, String testAnnotation) {
        this.title = title;
        this.testAnnotation = Pattern.compile(testAnnotation);
    }

    public String title() {
        return title;
    }

    /** The framework to which this annotation marks a test that is turned on. */
    static Optional<Framework> of(Annotation annotation) {
        return Stream.of(values())
                .filter(framework ->
                        framework.testAnnotation.matcher(annotation.type()).matches())
                .filter(framework -> !annotation.values("enabled").contains("false"))
                .findFirst();
    }
}
