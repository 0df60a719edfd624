package dev.rune.extension.watch;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.NestedBuilds;
import dev.rune.maven.RequestedGoals;
import dev.rune.option.OptionException;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.session.TempFolder;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;

/** The life of {@code rune:watch}, from the command line to the end of Maven's JVM. */
public final class Watch {
    private Watch() {}

    /** Returns at once unless the goals ask for a watch. A watch ends Maven's JVM, or else throws. */
    public static void runIfAsked(MavenSession session, PlexusContainer container) throws MavenExecutionException {
        if (session.getGoals().stream().noneMatch(RequestedGoals::isWatch)) {
            return;
        }
        WatchGoals goals = new WatchGoals(session.getGoals());
        if (session.getRequest().getPom() == null) {
            throw RequestedGoals.refusal("rune:watch needs a project, and there is no pom.xml here.");
        }
        int status;
        try {
            status = run(session, goals, new NestedBuilds(container, session.getRequest()));
        } catch (IOException | OptionException | ComponentLookupException e) {
            throw RequestedGoals.refusal(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RequestedGoals.refusal("The watch was stopped.");
        }
        // Maven would go on to build the goals itself.
        System.exit(status);
    }

    private static int run(MavenSession session, WatchGoals goals, NestedBuilds builds)
            throws IOException, InterruptedException, ComponentLookupException, MavenExecutionException {
        OptionValues options = MavenOptions.withoutPom(session);
        Path home = Path.of(session.getExecutionRootDirectory())
                .resolve(options.get(Options.HOME).orElseThrow());
        try (TempFolder temp = new TempFolder(home, Modules.root(session))) {
            Rounds rounds = new Rounds(session, options, goals, builds, temp.path);
            // A signal between builds goes straight to the shutdown hooks.
            temp.beforeRemoval(rounds::close);
            try (rounds) {
                rounds.runAll();
            }
            return rounds.needsRelaunch ? Relaunch.run(session, rounds.number, temp.path) : rounds.isGreen ? 0 : 1;
        }
    }
}
