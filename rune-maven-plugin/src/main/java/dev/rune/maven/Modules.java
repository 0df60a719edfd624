package dev.rune.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** A module's name, folders and properties. */
public final class Modules {
    private Modules() {}

    /** Returns the module's name in history and in the cache. */
    public static String key(MavenProject project) {
        return project.getGroupId() + ":" + project.getArtifactId();
    }

    public static Path basedir(MavenProject project) {
        return project.getBasedir().toPath().toAbsolutePath().normalize();
    }

    public static Path buildFolder(MavenProject project) {
        return basedir(project).resolve(project.getBuild().getDirectory()).normalize();
    }

    /** Returns the folder of the module's classes, or of its tests' classes. */
    public static Path classesFolder(MavenProject project, boolean ofTests) {
        String folder = ofTests
                ? project.getBuild().getTestOutputDirectory()
                : project.getBuild().getOutputDirectory();
        return basedir(project).resolve(folder).normalize();
    }

    /** A property as a plugin's parameter would get it in the module. It is empty if unset. */
    public static String property(MavenSession session, MavenProject project, String name) {
        String inPom = project.getProperties().getProperty(name, "");
        return session.getUserProperties()
                .getProperty(name, session.getSystemProperties().getProperty(name, inPom));
    }

    /** A source folder and those of other languages beside it, which their plugins add only when they run. */
    public static List<String> withOtherLanguages(String sourceFolder) {
        return Stream.concat(
                        Stream.of(sourceFolder),
                        Stream.of("kotlin", "groovy", "scala")
                                .map(language -> new File(new File(sourceFolder).getParent(), language).getPath()))
                .distinct()
                .collect(toList());
    }

    /** The folder that holds {@code .mvn}. A program that embeds Maven may not name one. */
    public static Path root(MavenSession session) {
        File named = session.getRequest().getMultiModuleProjectDirectory();
        return named != null ? named.toPath() : Path.of(session.getExecutionRootDirectory());
    }
}
