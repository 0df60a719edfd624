package dev.rune.extension;

import static java.util.Objects.requireNonNullElse;

import dev.rune.maven.Internals;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Options;
import dev.rune.tuning.JitOptions;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;

/** Keeps a forked javac and Javadoc to the quick compiler. They end before C2's work would pay, and they judge no speed. */
@Named("rune-tools")
@Singleton
public final class ForkedTools implements MojoExecutionListener {
    private static final String QUICK_COMPILER = "-J-XX:TieredStopAtLevel=1";

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        String plugin = event.getExecution().getPlugin().getId();
        Object mojo = event.getMojo();
        try {
            if (plugin.startsWith("org.apache.maven.plugins:maven-compiler-plugin:3.")
                    && Internals.value(mojo, "fork").equals(Optional.of(true))
                    && Internals.value(mojo, "compilerId").equals(Optional.of("javac"))
                    && Internals.value(mojo, "executable").isEmpty()) {
                addTo("compilerArgs", event);
            } else if (plugin.startsWith("org.apache.maven.plugins:maven-javadoc-plugin:")
                    && Internals.value(mojo, "javadocExecutable").isEmpty()) {
                addTo("additionalJOptions", event);
            }
        } catch (IllegalAccessException e) {
            throw new MojoExecutionException("Rune cannot reach the settings of " + plugin + ": " + e, e);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    /** The parameter is a list or an array. */
    private static void addTo(String parameter, MojoExecutionEvent event) throws IllegalAccessException {
        Field field = Internals.field(event.getMojo(), parameter).orElse(null);
        if (field == null || !isAllowed(event)) {
            return;
        }
        Object given = requireNonNullElse(field.get(event.getMojo()), List.of());
        List<Object> options =
                new ArrayList<>(given instanceof List ? (List<?>) given : Arrays.asList((Object[]) given));
        // Some Mavens call a listener twice if a POM declares the extension.
        if (!options.contains(QUICK_COMPILER)) {
            options.add(QUICK_COMPILER);
            field.set(event.getMojo(), field.getType().isArray() ? options.toArray(new String[0]) : options);
        }
    }

    private static boolean isAllowed(MojoExecutionEvent event) {
        MavenSession session = event.getSession();
        return RuneBuilder.ID.equals(session.getRequest().getBuilderId())
                && JitOptions.coresAreFew()
                && new MavenOptions(session).of(event.getProject()).get(Options.TUNE_JVM)
                && Stream.concat(
                                Stream.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
                                        .map(name -> MavenRuntime.variable(session, name)),
                                Stream.of(String.valueOf(event.getExecution().getConfiguration())))
                        .noneMatch(options -> options != null && JitOptions.userHasChosen(options));
    }
}
