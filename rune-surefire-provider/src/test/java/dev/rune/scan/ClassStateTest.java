package dev.rune.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings({"unused", "ClassCanBeStatic"}) // The samples are only read.
class ClassStateTest {
    private final ClassFiles files = new ClassFiles(getClass().getClassLoader());

    @Test
    void testsShareStateThroughFieldsSetUpOrAFixedOrder() {
        assertThat(List.of(
                        WithSetUp.class,
                        WithField.class,
                        Heir.class,
                        WithFolder.class,
                        WithStatic.class,
                        Ordered.class))
                .allMatch(type -> ClassState.sharesState(files, type.getName()));
        assertThat(ClassState.sharesState(files, Plain.class.getName())).isFalse();
    }

    @Test
    void anInheritedInnerClassIsNamedAfterItsHeir() {
        String heir = Heir.class.getName();

        assertThat(files.withInnerClasses(heir)).containsKeys(heir, heir + "$Inner");
        assertThat(files.withInnerClasses(heir).get(heir + "$Inner").name).isEqualTo(WithField.Inner.class.getName());
    }

    static class Plain {
        static final String NAME = "plain";
        final int row = 1;

        @TempDir
        Path filledEachTime;
    }

    static class WithStatic {
        static final List<String> CART = new ArrayList<>();
    }

    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Ordered {}

    static class WithSetUp {
        @BeforeAll
        static void reset() {}
    }

    static class WithField {
        final List<String> cart = new ArrayList<>();

        class Inner extends WithField {}
    }

    static class Heir extends WithField {}

    static class WithFolder {
        @TempDir
        static Path shared;
    }
}
