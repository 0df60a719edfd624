package dev.rune.it;

import dev.rune.it.fixture.Environment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The same cases on the newest JDK, and on a Maven with another HTTP transport. */
@Tag("matrix")
class CacheOnJdk25IT extends CacheIT {
    @BeforeEach
    void chooseVersions() {
        project.on(Environment.TARGET.resolve("mavens/apache-maven-3.9.16"), "3.7.0")
                .environment("JAVA_HOME", Environment.jdk(25).orElseThrow().toString());
    }

    @Override
    String startOfRelativeJars() {
        return "fixtures";
    }
}
