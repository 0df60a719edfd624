package dev.rune.kinds;

import dev.rune.maven.surefire.TestClasses;
import dev.rune.option.OptionValues;
import dev.rune.scan.ClassFiles;
import dev.rune.session.Round;
import dev.rune.spec.Request;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.maven.project.MavenProject;

/** A kind of test that Surefire can't run. One is made for each round. It has an execution in each module that asks for it. */
public interface TestKind {
    /** Returns the kind's name, which is one word and labels its results. */
    String name();

    /** The option or goal by which the module asks for these tests, if it does. */
    Optional<String> askedBy(Request request, OptionValues module);

    /** Finds one module's tests, once its classes are compiled. */
    OwnTests find(Round round, OptionValues module, TestClasses classes) throws IOException;

    /** Tells the test classes that Surefire must leave to this kind. */
    default Predicate<String> claims(OptionValues module, ClassFiles files) {
        return name -> false;
    }

    /** True if its tests measure speed. They then run after the build, alone and with nothing added to their JVMs. */
    default boolean isBenchmark() {
        return false;
    }

    /** False if the module can't have tests of this kind. If it may, Rune refuses a build that could not run them. */
    default boolean mayBeIn(MavenProject project) {
        return true;
    }

    /** Called before the first module, so that a bad option is refused at once. */
    default void check(Round round) throws IOException {}

    /** Called after the round's last test. It may fail the round. */
    default void report(Round round) throws IOException {}

    default String executionId() {
        return "rune-" + name();
    }
}
