package dev.rune;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasOwner;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rune.addons.JvmAddon;
import dev.rune.kinds.TestKind;
import dev.rune.plan.Selector;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the code to the layers on the design page. */
class ArchitectureTest {
    private static final JavaClasses RUNE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/shaded/"))
            .importPackages("dev.rune");

    private static final Pattern LAYER = Pattern.compile("(?m)^\\| \\d+ \\| (`.*?) \\|");
    private static final Pattern PACKAGE = Pattern.compile("`([a-z.]+)`( \\(M\\))?");
    private static final Path PLUGIN = Path.of("src/main/java/dev/rune");

    @Test
    void theDesignPageHasEveryTopLevelPackageOnce() throws IOException {
        assertThat(layers().stream().flatMap(List::stream).map(Row::name))
                .containsExactlyInAnyOrderElementsOf(RUNE.stream()
                        .map(type -> type.getPackageName().split("\\.")[2])
                        .distinct()
                        .toList());
    }

    @Test
    void noPackageUsesAHigherLayer() throws IOException {
        List<Row> higher = new ArrayList<>();
        for (List<Row> layer : layers()) {
            noClasses()
                    .that()
                    .resideInAnyPackage(names(layer.stream()))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(names(higher.stream()))
                    .check(RUNE);
            higher.addAll(layer);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.rune.(**)").should().beFreeOfCycles().check(RUNE);
    }

    @Test
    void onlyTheMarkedPackagesKnowMaven() throws IOException {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        names(layers().stream().flatMap(List::stream).filter(Row::knowsMaven)))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.maven..")
                .check(RUNE);
    }

    @ParameterizedTest
    @ValueSource(classes = {TestKind.class, JvmAddon.class, Selector.class})
    void aFeatureIsMadeOnlyWhereItIsRegistered(Class<?> seam) {
        noClasses()
                .that()
                .doNotHaveSimpleName("Features")
                .should()
                .callConstructorWhere(JavaCall.Predicates.target(
                        HasOwner.Predicates.With.owner(JavaClass.Predicates.assignableTo(seam))))
                .check(RUNE);
    }

    @Test
    void whatRunsTestsKnowsNoKindOrAddonByName() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rune.run..", "dev.rune.reactor..", "dev.rune.inputs..", "dev.rune.plan..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.rune.addons.*", "dev.rune.kinds.(harness|doctest|bench)")
                .check(RUNE);
    }

    @Test
    void thePlannerReadsNoFileAndStartsNothing() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rune.plan", "dev.rune.spec")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, File.class, ProcessBuilder.class, Thread.class, System.class)
                .check(RUNE);
    }

    @Test
    void thePluginHasNoStaticVariable() throws IOException {
        String[] packages = subfolders(PLUGIN)
                .map(folder -> "dev.rune." + folder.getFileName() + "..")
                .toArray(String[]::new);
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .resideInAnyPackage(packages)
                .should()
                .beFinal()
                .check(RUNE);
    }

    @Test
    void packagesAreFewAndSmallAndSayWhatTheyAreFor() throws IOException {
        assertThat(subfolders(PLUGIN)).hasSizeLessThanOrEqualTo(14);
        for (Path root : List.of(PLUGIN, Path.of("../rune-surefire-provider").resolve(PLUGIN))) {
            try (Stream<Path> folders = Files.walk(root).skip(1).filter(Files::isDirectory)) {
                assertThat(folders)
                        .allSatisfy(folder -> assertThat(folder.toFile().list((parent, name) -> name.endsWith(".java")))
                                .as("%s", folder)
                                .contains("package-info.java")
                                .hasSizeLessThanOrEqualTo(20));
            }
        }
    }

    /** It runs in a class loader of its own, in the middle of class loading. */
    @Test
    void theTracerStandsAlone() throws IOException {
        noClasses()
                .that()
                .resideInAPackage("dev.rune.trace")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(names(layers().stream()
                        .flatMap(List::stream)
                        .filter(row -> !row.name().equals("trace"))))
                .check(RUNE);
    }

    /** Two classes wrap a test JVM's streams, and print nothing of their own. */
    @Test
    void onlyTheMavenAdapterTouchesStandardStreams() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rune.maven")
                .and()
                .haveNameNotMatching(".*\\.(CapturingStream|Standby)")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(RUNE);
    }

    /** The highest comes first. */
    private static List<List<Row>> layers() throws IOException {
        return LAYER.matcher(Files.readString(Path.of("../src/site/markdown/design.md")))
                .results()
                .map(layer -> PACKAGE.matcher(layer.group(1))
                        .results()
                        .map(row -> new Row(row.group(1), row.group(2) != null))
                        .toList())
                .toList();
    }

    private static Stream<Path> subfolders(Path folder) {
        return Stream.of(folder.toFile().listFiles(File::isDirectory)).map(File::toPath);
    }

    private static String[] names(Stream<Row> rows) {
        return rows.map(row -> "dev.rune." + row.name() + "..").toArray(String[]::new);
    }

    private record Row(String name, boolean knowsMaven) {}
}
