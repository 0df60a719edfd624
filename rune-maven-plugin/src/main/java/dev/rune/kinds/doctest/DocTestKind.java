package dev.rune.kinds.doctest;

import static java.util.stream.Collectors.toList;

import dev.rune.kinds.OwnTests;
import dev.rune.kinds.TestKind;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.TestClasses;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.files.Folders;
import dev.rune.session.Round;
import dev.rune.spec.Request;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.maven.project.MavenProject;

/** The marked examples in doc comments, under {@code rune.doctests}. */
public final class DocTestKind implements TestKind {
    @Override
    public String name() {
        return "doctests";
    }

    @Override
    public Optional<String> askedBy(Request request, OptionValues module) {
        return module.nameIfChanged(Options.DOCTESTS);
    }

    @Override
    public OwnTests find(Round round, OptionValues module, TestClasses classes) throws IOException {
        MavenProject project = classes.project;
        String encoding = project.getProperties()
                .getProperty(
                        "project.build.sourceEncoding", Charset.defaultCharset().name());
        return new DocTests(
                project.getCompileSourceRoots().stream()
                        .map(project.getBasedir().toPath()::resolve)
                        .distinct()
                        .collect(toList()),
                Charset.forName(encoding),
                Folders.emptied(Modules.buildFolder(project).resolve("rune/doctests")));
    }
}
