package dev.rune;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses RUNE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.rune");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.rune.(**)").should().beFreeOfCycles().check(RUNE);
    }

    @Test
    void onlyTheMavenAdapterTouchesStandardStreams() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rune.maven")
                .and()
                .doNotHaveSimpleName("CapturingStream")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(RUNE);
    }

    @Test
    void schedulingAndReportingKnowNothingOfMaven() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..schedule",
                        "..dispatch",
                        "..report",
                        "..tuning",
                        "..model",
                        "..wire",
                        "..control",
                        "..history",
                        "..html",
                        "..jvm",
                        "..output",
                        "..process",
                        "..progress",
                        "..retry",
                        "..workload")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.maven..")
                .check(RUNE);
    }
}
