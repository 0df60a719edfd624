package dev.rune.run.pool;

import dev.rune.addons.Attachments;
import dev.rune.maven.Internals;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.provider.surefire.Reflect;
import dev.rune.report.Reporter;
import dev.rune.report.console.Words;
import java.io.File;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;

/** Fits Surefire's mojo for a {@link Lease}, just before it runs. A mojo that runs as stock gets only the attachments. */
@Named("rune")
@Singleton
public final class SurefireHooks implements MojoExecutionListener {
    /** The project's context has the attachments of a stock execution under this key, while it runs. */
    static final String LENT = Attachments.class.getName();

    private static final Pattern EMPTY_REPORTING =
            Pattern.compile("|-{20,}|T E S T S|Running .*|Results ?:|Tests run: 0,.*");

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        try {
            if (event.getExecution() instanceof LeasedGoal) {
                fit(event.getMojo(), (LeasedGoal) event.getExecution());
            } else if (SurefireSettings.runsTests(event.getExecution())
                    && event.getProject().getContextValue(LENT) != null) {
                ((Attachments) event.getProject().getContextValue(LENT)).applyTo(event.getMojo(), false);
            }
        } catch (ReflectiveOperationException e) {
            throw new MojoExecutionException("Rune cannot reach the settings of this Surefire: " + e, e);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private static void fit(Object mojo, LeasedGoal goal) throws ReflectiveOperationException {
        goal.tests.attachments.applyTo(mojo, goal.purpose == Purpose.REPLAY);
        ForkNumbers.share(mojo.getClass().getClassLoader());
        ForkGate.install(mojo, goal);
        Set<String> leftOut = goal.tests.plan.leftOut;
        // Only split forks need this. Otherwise the ticket will do, and the scan still opens a module's packages.
        if (!leftOut.isEmpty() && goal.purpose == Purpose.WHOLE_RUN && goal.tests.settings.isSplit()) {
            Field folder = Internals.field(mojo, "testClassesDirectory").orElseThrow(NoSuchFieldException::new);
            folder.set(mojo, new HidingFolder((File) folder.get(mojo), "", leftOut));
        }
        // The logger is Plexus's up to Surefire 3.2, and SLF4J's after.
        Optional<Field> logger =
                Internals.field(mojo, "logger").filter(field -> field.getType().isInterface());
        Optional<Field> wrapper = Internals.field(mojo, "consoleLogger");
        if (logger.isPresent() && wrapper.isPresent()) {
            Class<?> type = logger.get().getType();
            Object filtered = filtered(type, logger.get().get(mojo), goal);
            logger.get().set(mojo, filtered);
            goal.isHeard = true;
            wrapper.get().set(mojo, wrapper.get().getType().getConstructor(type).newInstance(filtered));
        }
    }

    /** Drops Surefire's banner and its "Tests run: 0". */
    private static Object filtered(Class<?> type, Object logger, LeasedGoal goal) {
        return Reflect.proxy(type, (method, arguments) -> {
            goal.propertiesAtLastLog = System.getProperties();
            String level = method.getName();
            if (level.equals("info")
                    && (!goal.purpose.isUsersOwn()
                            || EMPTY_REPORTING
                                    .matcher(Words.printable(String.valueOf(arguments[0]))
                                            .trim())
                                    .matches())) {
                return null;
            }
            // Surefire logs while deadlines run, and on the thread that reads from a test JVM, so it must not wait.
            if (level.matches("info|warn|error") && arguments.length == 1) {
                Lease lease = goal.lease;
                if (lease != null) {
                    lease.pool.round.dispatcher.logged(
                            Reporter.Level.valueOf(level.toUpperCase(Locale.ROOT)), String.valueOf(arguments[0]));
                }
                return null;
            }
            return Reflect.invoke(method, logger, arguments);
        });
    }
}
