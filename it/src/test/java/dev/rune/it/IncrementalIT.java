package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class IncrementalIT extends FixtureCase {
    private static final String RATES =
            "public class Rates { public static final int VAT = %d; @Deprecated public static int old() { return %d; } }";

    @Test
    void anEditCompilesWhatItAffectsAndLeavesTheClassesOfACleanBuild() throws Exception {
        project.environment("RUNE_EXPLAIN", "true");
        FixtureModule core = project.module("core").property("maven.compiler.showDeprecation", "true");
        core.file("src/main/java/module-info.java", "module core { exports core; }")
                .main("Rates", RATES.formatted(20, 1))
                .main("Legacy", "class Legacy { int rate = Rates.old(); }")
                .main("Unused", "class Unused {}");
        project.module("shop")
                .dependsOn("core")
                .junit4()
                .main("Price", "public class Price { public static int vat() { return core.Rates.VAT; } }")
                .test(
                        "PriceTest",
                        "public class PriceTest { @Test public void vat() { assertEquals(20, Price.vat()); } }");
        project.mvn("rune:test").succeeded();
        FileTime untouched = Files.getLastModifiedTime(project.path("core/target/classes/core/Unused.class"));

        core.main("Rates", RATES.formatted(20, 2));
        assertThat(project.mvn("rune:test").succeeded().log())
                .contains(
                        "core (compile)  compiles 1 of 5 sources",
                        "Legacy.java:[1,46] old() in core.Rates has been deprecated")
                .doesNotContain("explain shop (");
        assertThat(Files.getLastModifiedTime(project.path("core/target/classes/core/Unused.class")))
                .isEqualTo(untouched);

        // An IDE has overwritten one class, and left another of a source that is gone.
        project.write("core/target/classes/core/Legacy.class", "broken");
        Files.copy(
                project.path("core/target/classes/core/Main.class"),
                project.path("core/target/classes/core/Gone.class"));
        Files.delete(project.path("core/src/main/java/core/Unused.java"));
        core.main("Rates", RATES.formatted(21, 2));
        Build changed = project.mvn("rune:test").failed();
        assertThat(changed.results()).containsExactly("shop.PriceTest#vat failed");
        assertThat(changed.log())
                .contains(
                        "core (compile)  compiles 2 of 4 sources",
                        "shop (compile)  compiles 1 of 2 sources",
                        "shop (testCompile)  compiles 0 of 1 sources");
        assertIsAsAfterACleanBuild();

        core.main("Rates", "public class Rates {}");
        assertThat(project.mvn("rune:test").failed().events("problem"))
                .extracting(problem -> problem.get("file").getAsString())
                .containsExactly("core/src/main/java/core/Legacy.java");
    }

    @Test
    @Tag("matrix")
    void processorsCompileWholeButNotForABodyOnTheirClassPath() throws Exception {
        project.environment("RUNE_EXPLAIN", "true");
        String model =
                "public class Car { final String %s; public Car(String %1$s) { this.%1$s = %1$s; } int size() { return %d; } }";
        project.module("model").main("Car", model.formatted("name", 1));
        project.module("web")
                .dependsOn("model")
                .dependency(Xml.dependency("org.projectlombok:lombok:1.18.48", ""))
                .dependency(Xml.dependency("org.mapstruct:mapstruct:1.6.3", ""))
                .dependency(Xml.dependency("org.mapstruct:mapstruct-processor:1.6.3", ""))
                .property("maven.compiler.proc", "full")
                .main("Price", "@lombok.Value class Price { int cents; }")
                .main("Form", "public class Form { public String name; public String title; }")
                .main("Cars", "@org.mapstruct.Mapper interface Cars { model.Car of(Form form); }");
        project.mvn("rune:test").succeeded();

        project.module("model").main("Car", model.formatted("name", 2));
        assertThat(project.mvn("rune:test").succeeded().log()).doesNotContain("explain web (compile)");

        project.module("model")
                .main(
                        "Car",
                        model.formatted("name", 2)
                                .replace("String name)", "String title)")
                                .replace("= name", "= title"));
        assertThat(project.mvn("rune:test").succeeded().log())
                .contains("web (compile)  compiles whole: an annotation processor");
        assertThat(project.read("web/target/generated-sources/annotations/web/CarsImpl.java"))
                .contains("form.title");
    }

    private void assertIsAsAfterACleanBuild() throws Exception {
        Map<Path, String> incremental = classes();
        project.stock("clean", "test-compile").succeeded();
        assertThat(incremental).isEqualTo(classes());
    }

    private Map<Path, String> classes() throws IOException {
        Map<Path, String> classes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(project.path(""))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                classes.put(file, Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
            }
        }
        return classes;
    }
}
