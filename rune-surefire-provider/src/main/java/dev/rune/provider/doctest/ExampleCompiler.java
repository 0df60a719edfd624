package dev.rune.provider.doctest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Problem;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles examples with the JDK that runs them, against its class path. */
final class ExampleCompiler {
    private ExampleCompiler() {}

    /** Compiles the examples into the folder, and returns the error of each one that does not compile. */
    static Map<Example, Problem> compile(List<Example> examples, Path folder) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new IOException("Doc tests need a JDK, and " + System.getProperty("java.home") + " has no compiler");
        }
        List<String> options =
                new ArrayList<>(Arrays.asList("-g", "-proc:none", "-sourcepath", "", "-d", folder.toString()));
        options.addAll(Arrays.asList("-classpath", System.getProperty("java.class.path")));
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().contains("--enable-preview")) {
            options.addAll(
                    Arrays.asList("--enable-preview", "-source", System.getProperty("java.specification.version")));
        }
        Map<Example, Problem> failures = new HashMap<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            Map<JavaFileObject, Example> left = new LinkedHashMap<>();
            examples.forEach(example -> left.put(
                    files.getJavaFileObjects(example.source.toFile()).iterator().next(), example));
            // javac writes no class once it has found an error, so the others are compiled again.
            boolean compiled = false;
            while (!compiled && !left.isEmpty()) {
                DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
                StringWriter crash = new StringWriter();
                compiled = javac.getTask(crash, files, said, options, null, left.keySet())
                        .call();
                for (Diagnostic<? extends JavaFileObject> diagnostic : said.getDiagnostics()) {
                    Example example = left.get(diagnostic.getSource());
                    if (example != null && diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                        failures.putIfAbsent(example, describe(example, diagnostic));
                    }
                }
                if (!compiled && !left.values().removeIf(failures::containsKey)) {
                    throw new IOException("The doc tests can't be compiled: " + said.getDiagnostics() + crash);
                }
            }
        }
        return failures;
    }

    private static Problem describe(Example example, Diagnostic<?> error) {
        String location = example.source.getFileName() + ":" + error.getLineNumber();
        // javac's "location" line names the generated class, which means nothing to the user.
        String message = error.getMessage(Locale.ROOT)
                .replaceAll("\\s*location: class \\S*" + Pattern.quote(DocTestRunner.CLASS_MARK) + "\\d+", "");
        return new Problem("CompileError", message, location + ": " + message, location);
    }
}
