package dev.rune.kinds.doctest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.agent.ProviderAgent;
import dev.rune.cache.key.Contents;
import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.kinds.OwnTests;
import dev.rune.kinds.ProcessOutput;
import dev.rune.model.TestCase;
import dev.rune.provider.doctest.DocTestRunner;
import dev.rune.provider.doctest.Example;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** The marked examples in one module's doc comments. */
public final class DocTests implements OwnTests {
    private final List<TestCase> tests = new ArrayList<>();
    private final Path folder;
    private final Path index;

    /** Writes each example as a source file, under a folder that must be empty. */
    public DocTests(List<Path> sourceRoots, Charset encoding, Path folder) throws IOException {
        this.folder = folder;
        List<Example> examples = new ArrayList<>();
        for (Path root : sourceRoots) {
            for (String file : Contents.filesIn(root)) {
                String source =
                        file.endsWith(".java") ? new String(Files.readAllBytes(root.resolve(file)), encoding) : "";
                if (source.contains("doctest")) {
                    add(
                            Path.of(file).getFileName().toString().replaceFirst("\\.java$", ""),
                            new JavaText(source),
                            examples);
                }
            }
        }
        index = folder.resolve("index");
        Example.writeAll(examples, index);
    }

    @Override
    public List<TestCase> all() {
        return tests;
    }

    @Override
    public OptionalInt run(JavaCommand java, JvmGroup jvms, Job job, Path ticket)
            throws IOException, InterruptedException {
        // The examples are compiled onto the class path, since one may use what is private to its package.
        Path classes = Files.createTempDirectory(folder, "classes");
        Process jvm = java.withOptions(List.of("-ea"))
                .withClassPath(classes, ProviderAgent.jar().toPath())
                .of(DocTestRunner.class.getName(), List.of(ticket.toString(), index.toString(), classes.toString()))
                .start();
        try {
            ProcessOutput output = new ProcessOutput(
                    jvm, (stream, text) -> text.lines().forEach(line -> jvms.nativeOutput(1, line, false)));
            int status = jvm.waitFor();
            output.drain();
            return status == 0 && jvms.anyConnected() ? OptionalInt.empty() : OptionalInt.of(status);
        } finally {
            jvm.toHandle().destroyForcibly();
        }
    }

    private void add(String type, JavaText file, List<Example> examples) throws IOException {
        for (Snippet snippet : Snippet.allIn(file)) {
            String prefix = file.packageName().isEmpty() ? "" : file.packageName() + ".";
            String generated = type.replace('-', '_') + DocTestRunner.CLASS_MARK + examples.size();
            // The file is renamed, as javac would take module-info.java for a module's declaration.
            Path source = Files.createDirectory(folder.resolve(Integer.toString(examples.size())))
                    .resolve(type.replace("module-", "module_") + ".java");
            Files.write(source, snippet.asSource(generated).getBytes(UTF_8));
            TestCase test = TestCase.own(prefix + type, snippet.name);
            tests.add(test);
            examples.add(new Example(test, prefix + generated, source));
        }
    }
}
