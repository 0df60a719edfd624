package dev.rune.extension.watch;

import dev.rune.extension.watch.files.FileChange;
import dev.rune.extension.watch.files.GoalWrites;
import dev.rune.extension.watch.files.Layout;
import dev.rune.extension.watch.files.Outputs;
import dev.rune.extension.watch.files.Saves;
import dev.rune.extension.watch.files.TestWrites;
import dev.rune.reactor.overlap.KnownGoals;
import dev.rune.run.pool.Spares;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** All that a watch keeps from one build to the next. */
final class Workspace implements Closeable {
    final Path folder;
    final Layout layout;
    final ProjectFolders folders;
    final TestWrites testWrites;
    final Saves saves;
    final GoalWrites goalWrites;
    final Spares spares;
    final Outputs outputs = new Outputs();
    final ModuleStates modules = new ModuleStates();
    final KnownGoals known = new KnownGoals();

    Workspace(Path root, Path settings, Path tempFolder, Saves.Listener listener) throws IOException {
        folder = tempFolder;
        layout = new Layout(root, settings);
        layout.leaveOut(tempFolder);
        folders = new ProjectFolders(layout, root);
        testWrites = new TestWrites(tempFolder.resolve("test-writes"));
        saves = new Saves(layout, testWrites, listener);
        goalWrites = new GoalWrites(saves, layout);
        spares = Spares.ofWatch(tempFolder);
    }

    /** Forgets what the changes have outdated. Call while no build runs. */
    void apply(List<FileChange> changes) throws IOException {
        for (FileChange change : changes) {
            Optional<String> module = layout.moduleOf(change.file).flatMap(modules::keyOf);
            module.ifPresent(spares::edited);
            if (module.isPresent() && layout.roleOf(change.file) == Layout.Role.CODE) {
                modules.edited(module.get());
            } else {
                folders.removeCopiesOf(change.file);
                modules.spoilAll();
                spares.discard();
            }
        }
    }

    /** Returns the modules whose classes something else has changed, which must then be built anew. */
    Set<String> takeDisturbed(boolean afterTests) {
        Set<String> disturbed = outputs.takeChanged(folder -> afterTests && saves.haveTestsWrittenClassesIn(folder));
        disturbed.forEach(modules::spoiled);
        return disturbed;
    }

    @Override
    public void close() throws IOException {
        try (spares) {
            saves.close();
        }
    }
}
