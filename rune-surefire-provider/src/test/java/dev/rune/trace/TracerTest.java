package dev.rune.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rune.probe.TracedProgram;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes.Name;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {17, 21, 25})
    void everyKindOfAccessIsSeen(int jdk) throws Exception {
        String home = Runtime.version().feature() == jdk
                ? System.getProperty("java.home")
                : System.getenv("JDK" + jdk + "_HOME");
        assumeTrue(home != null, "Set JDK" + jdk + "_HOME to test the hooks on that JDK");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            List<String> seen = trace(home, server.getLocalPort());

            assertThat(seen)
                    .contains(
                            "CONTENT stream",
                            "CONTENT random",
                            "CONTENT channel",
                            "CONTENT link",
                            "CONTENT linked",
                            "CONTENT copied",
                            "CONTENT file-list",
                            "CONTENT sub",
                            "CONTENT sub/inside",
                            "CONTENT moved",
                            "CONTENT through-own-link",
                            "EXISTENCE file-probe",
                            "EXISTENCE exists",
                            "EXISTENCE is-directory",
                            "EXISTENCE is-regular",
                            "EXISTENCE is-readable",
                            "EXISTENCE at-exit",
                            "SIZE sized",
                            "SIZE length",
                            "ATTRIBUTE sized/lastModifiedTime",
                            "ATTRIBUTE channel/lastModifiedTime",
                            "ATTRIBUTE channel/mode",
                            "ATTRIBUTE channel/uid",
                            "LINK link",
                            "LINK canonical",
                            "EXISTENCE lock",
                            "WRITE lock",
                            "EXISTENCE answered",
                            "TOUCH linked",
                            "ENTRY listed.jar!/entry",
                            "ARCHIVE whole.jar",
                            "WRITE copy",
                            "WRITE made",
                            "ENSURE sub",
                            "WRITE arrived",
                            "DELETE moved",
                            "APPEND log",
                            "VARIABLE ONE",
                            "VARIABLE TWO",
                            "VARIABLES ",
                            "PROPERTY one",
                            "PROPERTY two",
                            "PROPERTIES ")
                    .doesNotContain("PROPERTY of.another.map", "ARCHIVE listed.jar", "CONTENT listed.jar")
                    .noneMatch(access -> access.matches("BROKEN.*|ATTRIBUTE (linked|.*jar)/.*|\\w+ (made|runner)/.*"));
            assertThat(seen)
                    .filteredOn(access -> access.startsWith("OUTSIDE") && !access.equals("OUTSIDE native:linker"))
                    .containsExactlyInAnyOrder(
                            "OUTSIDE network:127.0.0.1:" + server.getLocalPort(),
                            "OUTSIDE network:udp",
                            "OUTSIDE network:db.example",
                            "OUTSIDE network:no.sock",
                            "OUTSIDE process:true",
                            "OUTSIDE native:absent");
            assertThat(seen.contains("OUTSIDE native:linker")).isEqualTo(jdk >= 22);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"millis", "reference", "date", "calendar", "instant", "local"})
    void eachWayToAskForTheDateIsSeen(String way) throws Exception {
        assertThat(trace(System.getProperty("java.home"), 0, way)).contains("DATE UTC");
    }

    @Test
    void theNumberOfCpusIsSeenButNotALoggersLookAtTheClock() throws Exception {
        assertThat(trace(System.getProperty("java.home"), 0, "cpus"))
                .contains("PROCESSORS ")
                .noneMatch(access -> access.matches("DATE.*|BROKEN.*"));
    }

    @Test
    void aClassThatLacksAHookedMethodBreaksTheRecord() throws IOException {
        Journal journal = new Journal();
        byte[] otherClass =
                TracerTest.class.getResourceAsStream("TracerTest.class").readAllBytes();

        new HookInjector(journal).transform(null, "java/io/FileInputStream", null, null, otherClass);

        assertThat(Access.decode(journal.encode()))
                .singleElement()
                .satisfies(access -> assertThat(access.subject).contains("FileInputStream", "open("));
    }

    private List<String> trace(String javaHome, int port, String... arguments) throws Exception {
        Files.createDirectory(folder.resolve("sub"));
        for (String name : List.of("copied", "sized", "moved", "linked", "through-own-link", "channel")) {
            Files.writeString(folder.resolve(name), name);
        }
        Files.createSymbolicLink(folder.resolve("link"), Path.of("linked"));
        Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n");
        for (String name : List.of("agent.jar", "listed.jar", "whole.jar")) {
            writeJar(folder.resolve(name));
        }
        ProcessBuilder java = new ProcessBuilder(
                        javaHome + "/bin/java",
                        // No name server is asked.
                        "-Djdk.net.hosts.file=hosts",
                        "-Xverify:all",
                        "-javaagent:agent.jar=record",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TracedProgram.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        java.command().addAll(List.of(arguments));
        java.environment().put("PORT", Integer.toString(port));
        Process process = java.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).withFailMessage(output).isZero();
        String prefix = folder.toRealPath() + "/";
        return Access.decode(Files.readAllBytes(folder.resolve("record"))).stream()
                .map(access -> access.kind + " " + access.subject.replace(prefix, ""))
                .toList();
    }

    private static void writeJar(Path file) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", TracedProgram.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            jar.putNextEntry(new ZipEntry("entry"));
        }
    }
}
