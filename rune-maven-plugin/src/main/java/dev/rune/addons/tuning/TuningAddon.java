package dev.rune.addons.tuning;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toList;

import dev.rune.addons.Attachment;
import dev.rune.addons.JvmAddon;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import dev.rune.spec.TestSpec.Trait;
import dev.rune.tuning.JitOptions;
import dev.rune.tuning.JitTuning;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Makes Maven's JVM and test JVMs optimise only code that proves hot, so that C2 leaves the cores to the build. */
public final class TuningAddon implements JvmAddon {
    /** These packages are several times as fast with C2's intrinsics, so their code must prove hot as soon as usual. */
    private static final List<String> ON_INTRINSICS =
            List.of("java/math", "javax/crypto", "com/sun/crypto", "sun/security/provider", "sun/security/util/math");

    private final Round round;
    private final MeasuringTests measuring;
    private @Nullable List<String> forShortLife;

    public TuningAddon(Round round) {
        this.round = round;
        measuring = new MeasuringTests(round.warmth);
        if (round.spec.options.get(Options.TUNE_JVM)
                && !MavenRuntime.isLongLived(round.session)
                && JitOptions.coresAreFew()
                && !JitOptions.userHasChosen(
                        String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()))
                && JitTuning.start().isPresent()) {
            round.dispatcher.notice("Rune has Maven's JVM optimise only code that proves hot (rune.tuneJvm).");
        }
    }

    @Override
    public Optional<Attachment> attach(TestSpec spec, SurefireSettings settings) {
        boolean allowed = spec.options.get(Options.TUNE_JVM)
                && Stream.of(Trait.OWN_KIND, Trait.DEBUGGED).noneMatch(spec::is)
                && !JitOptions.userHasChosen(settings.jvmOptions());
        return allowed ? Optional.of(new Tuned(settings)) : Optional.empty();
    }

    /** Only Maven's own JDK is known to let a JVM take these options back, and a security manager may not. */
    private List<String> optionsForShortLife(SurefireSettings settings) {
        if (settings.reusesForks()
                || settings.jvmOptions().contains("java.security.manager")
                || !runsOnMavensJdk(settings)) {
            return List.of();
        }
        synchronized (this) {
            forShortLife = requireNonNullElseGet(forShortLife, JitTuning::optionsForShortLife);
            return forShortLife;
        }
    }

    private boolean runsOnMavensJdk(SurefireSettings settings) {
        GoalConfiguration configuration = settings.configuration;
        try {
            return round.toolchains()
                    .program(settings.session, configuration, configuration.text("jvm"))
                    .isEmpty();
        } catch (IOException leftForSurefireToReport) {
            return false;
        }
    }

    /** The class folders of the reactor that the module's tests can use. */
    private List<Path> helpers(MavenProject project) {
        List<Path> folders = new ArrayList<>(List.of(Path.of(project.getBuild().getOutputDirectory())));
        for (MavenProject other : round.session.getProjects()) {
            for (Artifact used : project.getArtifacts()) {
                if (used.getArtifactId().equals(other.getArtifactId())
                        && used.getGroupId().equals(other.getGroupId())) {
                    Build build = other.getBuild();
                    folders.add(Path.of(
                            used.hasClassifier() ? build.getTestOutputDirectory() : build.getOutputDirectory()));
                }
            }
        }
        return folders;
    }

    /** Tunes an execution's JVMs. It reads the classes only when a JVM starts, so that a cache hit pays nothing. */
    private final class Tuned implements Attachment {
        private final SurefireSettings settings;
        private volatile Optional<Set<String>> timedClasses = Optional.empty();
        private volatile List<String> thresholds = List.of();

        Tuned(SurefireSettings settings) {
            this.settings = settings;
        }

        @Override
        public Ticket addTo(Ticket ticket, Path file) throws IOException {
            timedClasses = measuring.timedClasses(
                    settings.configuration.file("testClassesDirectory"), helpers(settings.project));
            thresholds = optionsForShortLife(settings);
            return ticket.tunedApartFrom(timedClasses.orElse(null));
        }

        @Override
        public List<String> jvmOptions(boolean replay) {
            Stream<String> scaled =
                    ON_INTRINSICS.stream().map(name -> "option," + name + "/*.*,double,CompileThresholdScaling,0.01");
            Stream<String> commands = Stream.concat(Stream.of("quiet"), scaled).map("-XX:CompileCommand="::concat);
            return timedClasses.isEmpty()
                    ? List.of()
                    : Stream.concat(commands, thresholds.stream()).collect(toList());
        }

        @Override
        public boolean wantsQuickStart() {
            return !thresholds.isEmpty();
        }

        @Override
        public void jvmStarted() {
            if (timedClasses.isPresent()) {
                round.noticeOnce("Rune has test JVMs optimise only code that proves hot (rune.tuneJvm).");
            }
        }
    }
}
