package dev.rune.reactor.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadStartTest {
    private final MavenProject project = new MavenProject();

    @TempDir
    Path root;

    private HeadStart start;

    @BeforeEach
    void beginAhead() throws IOException {
        write("src/main/resources/api.txt");
        write("target/last-good.jar");
        project.setFile(write("pom.xml").toFile());
        project.setArtifact(new DefaultArtifact("g", "a", "1", "compile", "jar", "", new DefaultArtifactHandler()));
        project.getBuild().setDirectory("target");
        project.getBuild().setOutputDirectory("target/classes");
        project.getBuild().setTestOutputDirectory("target/test-classes");
        ModulePaths paths = new ModulePaths(project, new ReactorFolders(List.of(project), root));
        start = HeadStart.overOtherModules(project, paths, List.of());
    }

    @Test
    void whatTheStepsThemselvesWriteIsNoChange() throws IOException {
        start.beforeStep(List.of());
        write("target/classes/api.txt");
        write(".flattened-pom.xml");
        start.pause();

        assertThat(start.findChange()).isEmpty();
    }

    @Test
    void aSourceThatChangesDuringAnyStepIsAChange() throws IOException {
        start.beforeStep(List.of());
        Path source = write("src/main/antlr4/New.g4");
        start.pause();

        assertThat(start.findChange()).contains(source);
    }

    @Test
    void undoingDeletesWhatTheStepsWroteAndKeepsWhatOthersDid() throws IOException {
        start.beforeStep(List.of(root.resolve("target/spec")));
        Path copy = write("target/classes/api.txt");
        Path duringTheStep = write("target/spec/api.json");
        project.getProperties().setProperty("argLine", "-javaagent:x");
        start.pause();
        Path afterTheStep = write("target/late.txt");

        assertThat(start.findChange()).contains(duringTheStep);
        start.undo();

        assertThat(copy).doesNotExist();
        assertThat(List.of(duringTheStep, afterTheStep, root.resolve("target/last-good.jar")))
                .allMatch(Files::exists);
        assertThat(project.getProperties()).isEmpty();
    }

    @Test
    void onceItsOwnTestsRunOnlyWhatIsPackagedCounts() throws IOException {
        start.beforeStep(List.of());
        start.ownTestsBegin();
        write("derby.log");
        write("target/surefire-reports/TEST-a.xml");
        assertThat(start.findChange()).isEmpty();

        Path resource = write("src/main/resources/new.txt");

        assertThat(start.findChange()).contains(resource);
    }

    private Path write(String name) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), name);
    }
}
