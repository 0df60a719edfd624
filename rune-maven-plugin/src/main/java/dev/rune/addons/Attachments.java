package dev.rune.addons;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.control.Stop;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Internals;
import dev.rune.maven.Toolchains;
import dev.rune.maven.surefire.ProjectsJacoco;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Arguments;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that is added to the JVMs of one execution. */
public final class Attachments {
    /** Helper JVMs, such as a fixture's, get this fork number, because no test JVM has it. */
    private static final int HELPERS_FORK = 0;

    public final List<Attachment> all = new CopyOnWriteArrayList<>();
    private final SurefireSettings settings;
    private final Toolchains toolchains;

    public Attachments(List<JvmAddon> addons, TestSpec spec, SurefireSettings settings, Toolchains toolchains)
            throws IOException {
        this.settings = settings;
        this.toolchains = toolchains;
        for (JvmAddon addon : addons) {
            addon.attach(spec, settings).ifPresent(all::add);
        }
    }

    public boolean any(Predicate<Attachment> question) {
        return all.stream().anyMatch(question);
    }

    public void start(Supplier<@Nullable Stop> stops) throws IOException, InterruptedException, AddonFailure {
        for (Attachment attachment : all) {
            if (attachment.needsStart()) {
                attachment.start(
                        plainCommand(settings.argLine(), HELPERS_FORK)
                                .withoutAgents()
                                .withOptions(jvmOptions(false)),
                        stops);
            }
        }
    }

    /** Returns the command for a test JVM that Rune starts itself, without Surefire. */
    public JavaCommand command(boolean replay, int forkNumber) throws IOException {
        return plainCommand(
                        ProjectsJacoco.inFurtherJvm(settings.argLine(), replay) + " " + settings.debugLine(),
                        forkNumber)
                .withProperties(properties())
                .withOptions(jvmOptions(replay));
    }

    /** Sets the fields of Surefire's mojo, since Maven would evaluate whatever looks like an expression in its configuration. */
    public void applyTo(Object mojo, boolean replay) throws ReflectiveOperationException {
        if (!properties().isEmpty()) {
            Field field = Internals.field(mojo, "systemPropertyVariables").orElseThrow(NoSuchFieldException::new);
            Map<Object, Object> variables = new HashMap<>(requireNonNullElse((Map<?, ?>) field.get(mojo), Map.of()));
            variables.putAll(properties());
            field.set(mojo, variables);
        }
        if (!jvmOptions(replay).isEmpty()) {
            Field field = Internals.field(mojo, "argLine").orElseThrow(NoSuchFieldException::new);
            String added = jvmOptions(replay).stream().map(Arguments::quoted).collect(joining(" "));
            field.set(mojo, Objects.toString(field.get(mojo), "") + " " + added);
        }
    }

    public Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        all.forEach(attachment -> properties.putAll(attachment.properties()));
        return properties;
    }

    public List<String> jvmOptions(boolean replay) {
        return all.stream()
                .flatMap(attachment -> attachment.jvmOptions(replay).stream())
                .collect(toList());
    }

    private JavaCommand plainCommand(String argLine, int forkNumber) throws IOException {
        GoalConfiguration configuration = settings.configuration;
        List<String> options = new ArrayList<>(configuration.flag("enableAssertions") ? List.of("-ea") : List.of());
        options.addAll(Arguments.split(SurefireSettings.inFork(argLine, forkNumber)));
        Map<String, String> properties =
                new TreeMap<>(Map.of("basedir", settings.project.getBasedir().getAbsolutePath()));
        settings.systemProperties()
                .forEach((name, value) -> properties.put(name, SurefireSettings.inFork(value, forkNumber)));
        Path jdk = toolchains.jdk(settings.session, configuration, configuration.text("jvm"));
        Path folder = Path.of(
                SurefireSettings.inFork(configuration.file("workingDirectory").toString(), forkNumber));
        return new JavaCommand(jdk, options, settings.classPath(), settings.environment(), folder)
                .withProperties(properties);
    }
}
