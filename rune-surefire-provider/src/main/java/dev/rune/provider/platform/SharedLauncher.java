package dev.rune.provider.platform;

import dev.rune.provider.surefire.Reflect;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherFactory;

/** The one launcher session of a JVM, opened on first use. */
final class SharedLauncher implements AutoCloseable {
    private @Nullable Launcher launcher;
    private Runnable closeSession = () -> {};

    synchronized Launcher get() {
        if (launcher == null) {
            // Sessions came with JUnit Platform 1.8.
            launcher = Reflect.exists("org.junit.platform.launcher.LauncherSession")
                    ? openSession()
                    : LauncherFactory.create();
        }
        return launcher;
    }

    private Launcher openSession() {
        LauncherSession session = LauncherFactory.openSession();
        closeSession = session::close;
        return session.getLauncher();
    }

    @Override
    public synchronized void close() {
        closeSession.run();
    }
}
