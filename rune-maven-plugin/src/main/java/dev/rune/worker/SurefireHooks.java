package dev.rune.worker;

import dev.rune.console.Words;
import dev.rune.dispatch.Reporter;
import dev.rune.maven.Internals;
import dev.rune.provider.surefire.Reflect;
import java.io.File;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;

/** Fits a worker's mojo with the {@link ForkGate}, {@link ForkNumbers} and {@link JvmExtras}, and with a logger that drops its banner and its "Tests run: 0". */
@Named("rune")
@Singleton
public final class SurefireHooks implements MojoExecutionListener {
    private static final Pattern EMPTY_REPORTING =
            Pattern.compile("|-{20,}|T E S T S|Running .*|Results ?:|Tests run: 0,.*");

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        Object mojo = event.getMojo();
        if (SurefireSettings.runsTests(event.getExecution())) {
            addExtras(event);
        }
        if (!(event.getExecution() instanceof WorkerGoal)) {
            return;
        }
        WorkerGoal goal = (WorkerGoal) event.getExecution();
        try {
            ForkNumbers.share(mojo.getClass().getClassLoader());
            ForkGate.install(mojo, goal);
            if (!goal.hiddenClasses().isEmpty()) {
                Field folder = Internals.field(mojo, "testClassesDirectory").orElseThrow(NoSuchFieldException::new);
                folder.set(mojo, new HidingFolder((File) folder.get(mojo), goal.hiddenClasses()));
            }
        } catch (ReflectiveOperationException e) {
            throw new MojoExecutionException("Rune cannot reach Surefire's fork node or test classes", e);
        }
        Optional<Field> logger =
                Internals.field(mojo, "logger").filter(field -> field.getType().isInterface());
        Optional<Field> wrapper = Internals.field(mojo, "consoleLogger");
        if (logger.isPresent() && wrapper.isPresent()) {
            try {
                Class<?> type = logger.get().getType();
                Object filtered = filtered(type, logger.get().get(mojo), goal);
                logger.get().set(mojo, filtered);
                wrapper.get()
                        .set(mojo, wrapper.get().getType().getConstructor(type).newInstance(filtered));
            } catch (ReflectiveOperationException e) {
                throw new MojoExecutionException("Rune cannot reach Surefire's logger", e);
            }
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private static void addExtras(MojoExecutionEvent event) throws MojoExecutionException {
        Optional<JvmExtras> lent = JvmExtras.lentTo(event.getProject());
        try {
            if (event.getExecution() instanceof WorkerGoal) {
                WorkerGoal goal = (WorkerGoal) event.getExecution();
                goal.extras().applyTo(event.getMojo(), goal.purpose() != Purpose.REPLAY);
            } else if (lent.isPresent()) {
                lent.get().applyTo(event.getMojo(), true);
            }
        } catch (ReflectiveOperationException e) {
            throw new MojoExecutionException("Rune cannot reach Surefire's argLine or system properties", e);
        }
    }

    /** The logger is Plexus's up to Surefire 3.2, and SLF4J's after. */
    private static Object filtered(Class<?> type, Object logger, WorkerGoal goal) {
        return Reflect.proxy(type, (method, arguments) -> {
            boolean dropped = method.getName().equals("info")
                    && (!goal.purpose().isUsersOwn()
                            || EMPTY_REPORTING
                                    .matcher(Words.printable(String.valueOf(arguments[0]))
                                            .trim())
                                    .matches());
            if (dropped) {
                return null;
            }
            // Surefire logs while deadlines run, and on the thread that reads from a test JVM, so it must not wait.
            if (method.getName().matches("info|warn|error") && arguments.length == 1) {
                goal.dispatcher()
                        .logged(
                                Reporter.Level.valueOf(method.getName().toUpperCase(Locale.ROOT)),
                                String.valueOf(arguments[0]));
                return null;
            }
            return Reflect.invoke(method, logger, arguments);
        });
    }
}
