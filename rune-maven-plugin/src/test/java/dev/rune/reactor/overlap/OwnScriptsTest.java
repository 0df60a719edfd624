package dev.rune.reactor.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class OwnScriptsTest {
    private static final String ANTRUN = "org.apache.maven.plugins:maven-antrun-plugin";

    @Test
    void aScriptCountsUnlessItIsDeclaredSafe() {
        MavenProject module = running(ANTRUN, "run", "check");

        assertThat(OwnScripts.anyIn(module, Set.of("exec:java"))).isTrue();
        assertThat(OwnScripts.anyIn(module, Set.of("antrun:run"))).isFalse();
        assertThat(OwnScripts.anyIn(module, Set.of(ANTRUN + ":run"))).isFalse();
    }

    @Test
    void onlyWhatTheModuleAddsToItsParentCounts() {
        MavenProject inherits = running(ANTRUN, "run", "everywhere");
        inherits.setParent(running(ANTRUN, "run", "everywhere"));
        MavenProject adds = running(ANTRUN, "run", "everywhere", "check");
        adds.setParent(inherits.getParent());

        assertThat(OwnScripts.anyIn(inherits, Set.of())).isFalse();
        assertThat(OwnScripts.anyIn(adds, Set.of())).isTrue();
    }

    @Test
    void compilingGroovyIsNoScript() {
        String groovy = "org.codehaus.gmavenplus:gmavenplus-plugin";

        assertThat(OwnScripts.anyIn(running(groovy, "compile", "default"), Set.of()))
                .isFalse();
        assertThat(OwnScripts.anyIn(running(groovy, "execute", "default"), Set.of()))
                .isTrue();
    }

    private static MavenProject running(String key, String goal, String... executionIds) {
        Plugin plugin = new Plugin();
        plugin.setGroupId(key.substring(0, key.indexOf(':')));
        plugin.setArtifactId(key.substring(key.indexOf(':') + 1));
        for (String id : executionIds) {
            PluginExecution execution = new PluginExecution();
            execution.setId(id);
            execution.addGoal(goal);
            plugin.addExecution(execution);
        }
        MavenProject project = new MavenProject();
        project.getBuild().addPlugin(plugin);
        return project;
    }
}
