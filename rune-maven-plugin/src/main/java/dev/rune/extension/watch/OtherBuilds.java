package dev.rune.extension.watch;

import java.nio.file.Path;

/** Finds another Maven that is building the same project, as in a second window. */
final class OtherBuilds {
    private OtherBuilds() {}

    /** Another watch does not count, as it never ends. */
    static boolean anyIn(Path projectRoot) {
        String mark = "-Dmaven.multiModuleProjectDirectory=" + projectRoot + " ";
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .anyMatch(command -> command.contains(mark) && !command.contains(":watch"));
    }
}
