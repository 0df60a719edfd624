package dev.rune.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.cache.key.Input;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmKeyTest {
    @TempDir
    Path scratch;

    private Checkout a;

    @BeforeEach
    void checkOut() throws IOException {
        a = new Checkout(scratch.resolve("a"), scratch.resolve("home"));
        a.keysJvm = true;
    }

    @Test
    void onlyAJdkWhoseHooksAreTestedIsTraced() throws IOException {
        Path jdk = a.write("jdk/release", "JAVA_VERSION=\"1.8.0_412\"\n").getParent();

        assertThatThrownBy(() -> JvmKey.checkTraceable(jdk)).hasMessageEndingWith("not on JDK 8");
    }

    @Test
    void aJvmThatAScriptStartsIsRefused() throws IOException {
        Path script = a.write("jdk/bin/java", "#!/bin/sh\n");

        JvmKey.checkLauncher(Path.of(System.getProperty("java.home"), "bin", "java"));
        assertThatThrownBy(() -> JvmKey.checkLauncher(script)).hasMessage("its JVM is started by the script " + script);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xlog:gc:file=gc.log", "-agentpath:/opt/agent.so", "-Djava.system.class.loader=a.Own"})
    void anOptionWhoseWorkIsNotRecordedIsRefusedInAFileOfOptionsToo(String option) throws IOException {
        a.write("options", option + "\r\n");
        a.jvmOptions = List.of("@options");

        assertThatThrownBy(a::open).isInstanceOf(Uncacheable.class);
    }

    @Test
    void whatJenkinsMeansForMavenCountsOnlyIfATestReadsIt() throws IOException {
        withMaven(1, "");
        a.run(() -> a.notes(Access.Kind.PROPERTIES, "", "a.ATest"));

        withMaven(2, "");
        assertThat(a.lookUp()).isEqualTo("hit");
        withMaven(3, "-Dfeature=on");
        assertThat(a.lookUp()).isEqualTo("JAVA_TOOL_OPTIONS is new");

        a.run(() -> a.notes(Access.Kind.PROPERTY, "maven.ext.class.path", ""));
        withMaven(4, "-Dfeature=on");
        assertThat(a.lookUp()).isEqualTo("the property maven.ext.class.path has changed");
    }

    @Test
    void eachPlaceFromWhichAJdkTakesItsZoneCounts() throws IOException {
        Path etc = a.write("etc/timezone", "Europe/Paris").getParent();
        Path link = Files.createSymbolicLink(etc.resolve("localtime"), a.write("zones/Paris", "same rules"));
        String first = keyOfZone(etc);
        a.write("etc/timezone", "Europe/Rome");
        String second = keyOfZone(etc);
        Files.delete(link);
        Files.createSymbolicLink(link, a.write("zones/Monaco", "same rules"));

        assertThat(List.of(first, second, keyOfZone(etc))).doesNotHaveDuplicates();
    }

    @Test
    void theNumberOfCpusIsComparedWithThisMachines() throws IOException {
        Input here = a.surroundings().input(Access.Kind.PROCESSORS, "", "a.Pool");
        Input elsewhere = new Input(Access.Kind.PROCESSORS, "", here.state + "0", "a.Pool");

        assertThat(new Entry("", List.of(here), "").changes(a.surroundings())).isEmpty();
        assertThat(new Entry("", List.of(elsewhere), "").changes(a.surroundings()))
                .containsExactly("the number of CPUs, which a.Pool uses, has changed");
    }

    private void withMaven(int build, String more) {
        a.environment.put(
                "JAVA_TOOL_OPTIONS",
                ("-Dmaven.ext.class.path=\"/my job@tmp/withMaven%1$d/spy.jar\""
                                + " -Dorg.jenkinsci.plugins.pipeline.maven.reportsFolder=\"/my job@tmp/withMaven%1$d\" %2$s")
                        .formatted(build, more));
    }

    private String keyOfZone(Path etc) throws IOException {
        Key key = new Key(a.surroundings());
        JvmKey.putZone(key, etc);
        return key.hash();
    }
}
