package dev.rune.it;

import dev.rune.it.fixture.Fixture;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty project. That of a test that fails is kept. */
abstract class FixtureCase {
    Fixture project;

    @BeforeEach
    void createProject(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path scratch) {
        project = new Fixture(scratch);
    }
}
