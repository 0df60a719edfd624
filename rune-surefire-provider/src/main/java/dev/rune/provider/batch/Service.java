package dev.rune.provider.batch;

import dev.rune.model.Batch;
import dev.rune.model.Survey;
import dev.rune.model.TestEvents;
import dev.rune.provider.surefire.SystemProperties;
import dev.rune.provider.watch.ExitWatch;
import dev.rune.provider.watch.LeakWatch;
import dev.rune.tuning.TimedTests;
import dev.rune.wire.JvmChannel;
import dev.rune.wire.JvmIdentity;
import dev.rune.wire.Ticket;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.util.List;
import java.util.function.Function;

/** Connects this JVM to Rune in Maven's, and runs batches until there are none. */
public final class Service {
    private Service() {}

    public static void serve(
            Ticket ticket,
            int forkNumber,
            boolean oneClass,
            List<String> candidates,
            Function<TestEvents, BatchRunner> runners,
            Function<BatchRunner, Survey> surveyor)
            throws IOException {
        TimedTests timed = new TimedTests(ticket.timedClasses, oneClass);
        JvmChannel channel = JvmChannel.connect(
                ticket, new JvmIdentity(forkNumber, pid(), SystemProperties.copy(), candidates), ExitWatch::endJvm);
        try (ExitWatch exits = new ExitWatch(channel::dying)) {
            LeakWatch leaks = new LeakWatch(channel, timed);
            try (BatchRunner runner = runners.apply(leaks)) {
                runner.takeRerunsFrom(channel::nextReruns);
                for (Batch batch = channel.nextBatch(); batch != null; batch = channel.nextBatch()) {
                    if (batch.isSurvey()) {
                        channel.surveyed(surveyor.apply(runner));
                    } else if (batch.isListing()) {
                        runner.list();
                    } else {
                        runner.run(batch);
                    }
                    channel.batchFinished();
                }
            } catch (IOException | RuntimeException | Error e) {
                exits.thrown(e);
                throw e;
            }
            leaks.finish();
        }
        channel.jvmFinished();
    }

    /** Returns this JVM's process id. The runtime bean's name is the last resort, as it may wait for a name server. */
    private static long pid() throws IOException {
        File self = new File("/proc/self");
        if (self.exists()) {
            return Long.parseLong(self.getCanonicalFile().getName());
        }
        RuntimeMXBean jvm = ManagementFactory.getRuntimeMXBean();
        try {
            return (Long) RuntimeMXBean.class.getMethod("getPid").invoke(jvm);
        } catch (ReflectiveOperationException java8) {
            return Long.parseLong(jvm.getName().replaceFirst("@.*", ""));
        }
    }
}
