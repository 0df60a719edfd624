package dev.rune.maven.affected;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On real repositories, with the project in a subfolder. */
class AffectedTest {
    private static final Map<String, String> ENVIRONMENT = Map.of(
            "PATH", System.getenv("PATH"),
            "GIT_CONFIG_NOSYSTEM", "1",
            "GIT_AUTHOR_NAME", "test",
            "GIT_AUTHOR_EMAIL", "test@example.org",
            "GIT_COMMITTER_NAME", "test",
            "GIT_COMMITTER_EMAIL", "test@example.org");
    private static final List<String> MODULES =
            List.of("parent", "bom", "core", "app", "heir", "importer", "tool", "user", "processed", "old", "borrower");
    private static final String ALL = "root " + String.join(" ", MODULES);

    @TempDir
    Path scratch;

    private final Map<String, String> environment = new HashMap<>(ENVIRONMENT);
    private final Map<String, List<String>> reads = new HashMap<>();
    private Path project;

    @BeforeEach
    void commitTheProject() throws IOException {
        project = scratch.resolve("my repository/the project");
        write("pom.xml", MODULES.stream().map("<module>%s</module>"::formatted).collect(joining()));
        for (String module : MODULES) {
            write(module + "/pom.xml", module);
            write(module + "/src/Main.java", "class Main { /* of " + module + " */ }");
        }
        git("init", "-q", "..");
        git("symbolic-ref", "HEAD", "refs/heads/main");
        commit();
        git("checkout", "-qb", "topic");
    }

    @ParameterizedTest
    @CsvSource({
        "app/src/New.java, app, app",
        "core/src/Main.java, core app, core",
        "core/shared/data.txt, core app borrower, core borrower",
        "core/sql/schema.sql, core app borrower, core borrower",
        "core/api/v1/cart.yaml, core app borrower, core borrower",
        "heir/src/Main.java, heir borrower, heir borrower",
        "parent/pom.xml, parent heir borrower, parent heir",
        "bom/pom.xml, bom importer, bom importer",
        "tool/src/Main.java, tool user processed, tool",
        "pom.xml, root, root",
        "app/target/classes/Main.class, '', ''",
        "docs/guide.md, '', ''"
    })
    void aChangeAffectsItsModuleAndWhatUsesIt(String file, String affected, String direct) throws IOException {
        write(file, Files.exists(project.resolve(file)) ? Files.readString(project.resolve(file)) + " " : "new");
        assertThat(names(find("main", false))).isEqualTo(affected);
        commit();
        assertThat(names(find("main", true))).isEqualTo(direct);
    }

    @ParameterizedTest
    @CsvSource({
        "../app/src/Main.java, app/src/Main.java, core app",
        "../app/src, app/src/deep/New.java, core app",
        "../app/target/report.txt, app/src/Main.java, core app",
        "../docs/guide.md, docs/guide.md, core",
        "../app/src/Other.java, app/src/Main.java, app"
    })
    void aModuleWhoseTestsHaveReadAChangedFileIsAffectedButNotItsUsers(String read, String file, String affected)
            throws IOException {
        reads.put("core", List.of(read));
        write(file, "changed");
        assertThat(names(find("main", false))).isEqualTo(affected);
    }

    @Test
    void aMovedADeletedAndAnOddlyNamedFileAffectEveryModuleTheyTouch() throws Exception {
        git("mv", "old/src/Main.java", "heir/src/Moved.java");
        commit();
        Files.delete(project.resolve("user/src/Main.java"));
        new ProcessBuilder("sh", "-c", "touch \"$(printf 'app/src/caf\\303\\251 \\n.txt')\"")
                .directory(project.toFile())
                .start()
                .waitFor();
        assertThat(names(find("main", false))).isEqualTo("app heir user old borrower");
        git("clean", "-fq");
    }

    @ParameterizedTest
    @CsvSource({"config/rules.xml", ".mvn/maven.config", "../beside.txt", "gone/pom.xml"})
    void aFileThatNoModuleOwnsAffectsAll(String file) throws IOException {
        write(file, "new");
        Affected affected = find("main", true);
        assertThat(names(affected)).isEqualTo(ALL);
        assertThat(affected.explanation).contains(file.replace("../", ""), "no module owns it");
    }

    @Test
    void aModuleThatIsNewlyListedIsAffected() throws IOException {
        String listing = Files.readString(project.resolve("pom.xml"));
        write("pom.xml", listing.replace("<module>old</module>", "<!-- <module>old</module> -->"));
        commit();
        write("pom.xml", listing);
        assertThat(names(find("HEAD", false))).isEqualTo("root old");
    }

    @Test
    void whatTheBaseHasGainedSinceTheMergeBaseCountsForNothingInAWorktreeToo() throws IOException {
        git("worktree", "add", "-q", scratch.resolve("linked").toString(), "main");
        write("app/src/New.java", "");
        commit();
        Path first = project;
        project = scratch.resolve("linked/the project");
        write("old/src/New.java", "");
        commit();
        assertThat(names(find("topic", false))).isEqualTo("old");
        project = Files.createSymbolicLink(scratch.resolve("link"), first);
        assertThat(names(find("main", false))).isEqualTo("app");
    }

    @Test
    void aShallowCloneWithNoMergeBaseRunsAllButABaseThatDoesNotExistIsAnError() throws IOException {
        String start = git("rev-parse", "HEAD");
        write("app/src/New.java", "");
        commit();
        assertThatThrownBy(() -> find("HEAD~9", false)).hasMessageContaining("HEAD~9 does not exist");
        git(
                "clone",
                "-q",
                "--depth=1",
                "--no-single-branch",
                project.getParent().toUri().toString(),
                scratch.resolve("shallow").toString());
        project = scratch.resolve("shallow/the project");

        for (String base : List.of("origin/main", "HEAD~1", start)) {
            assertThat(names(find(base, false))).isEqualTo(ALL);
            assertThat(find(base, false).explanation).contains("shallow clone has no merge base with " + base);
        }
        assertThatThrownBy(() -> find("origin/mian", false)).hasMessageContaining("origin/mian does not exist");
    }

    @ParameterizedTest
    @CsvSource({
        "CHANGE_TARGET=release/1, app",
        "GITHUB_BASE_REF=release/1, app",
        "GITHUB_REF=refs/heads/gh-readonly-queue/release/1/pr-7-0a1b, app",
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME=release/1, app",
        "SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/release/1, app",
        "TRAVIS_PULL_REQUEST=7 TRAVIS_BRANCH=release/1, app",
        "TRAVIS_PULL_REQUEST=false TRAVIS_BRANCH=release/1, old",
        "GITHUB_BASE_REF=, old"
    })
    void aBareBaseIsThePullRequestsTargetOrElseTheLastCommit(String variables, String affected) throws IOException {
        mergeTheTargetIntoTheRequest();
        for (String variable : variables.split(" ", -1)) {
            environment.put(variable.replaceFirst("=.*", ""), variable.replaceFirst(".*=", ""));
        }

        assertThat(names(find("true", false))).isEqualTo(affected);
        assertThat(names(find("HEAD~1", false))).isEqualTo("old");
    }

    @Test
    void aTargetThatIsUnnamedUnfetchedOrAlreadyMergedAffectsAll() throws IOException {
        mergeTheTargetIntoTheRequest();
        environment.put("CIRCLE_PULL_REQUEST", "7");
        assertThat(find("true", false).explanation).startsWith("Every module").contains("does not name");

        environment.put("CHANGE_TARGET", "1");
        assertThat(find("true", false).explanation).startsWith("Every module").contains("lacks");

        git("update-ref", "refs/remotes/origin/1", "HEAD");
        assertThat(find("true", false).explanation).startsWith("Every module").contains("already has");
    }

    @Test
    void theServersOwnCommitStandsInForATargetThatWasNotFetched() throws IOException {
        String forkPoint = git("rev-parse", "HEAD");
        write("app/src/New.java", "");
        commit();
        write("old/src/New.java", "");
        commit();
        environment.putAll(
                Map.of("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "trunk", "CI_MERGE_REQUEST_DIFF_BASE_SHA", forkPoint));
        assertThat(names(find("true", false))).isEqualTo("app old");

        git("checkout", "-q", "--detach", "main");
        git("merge", "-q", "--no-ff", "--no-edit", "topic");
        environment.keySet().removeIf(name -> name.startsWith("CI_"));
        environment.putAll(Map.of("GITHUB_BASE_REF", "trunk", "GITHUB_REF", "refs/pull/7/merge"));
        assertThat(names(find("true", false))).isEqualTo(ALL);
        environment.put("GITHUB_SHA", git("rev-parse", "HEAD"));
        assertThat(names(find("true", false))).isEqualTo("app old");
    }

    /** Jenkins does this, so HEAD~1 is the request, and what has changed since is the target's work. */
    private void mergeTheTargetIntoTheRequest() throws IOException {
        write("app/src/New.java", "");
        commit();
        git("checkout", "-q", "main");
        write("old/src/New.java", "");
        commit();
        git("update-ref", "refs/remotes/upstream/release/1", "main");
        git("checkout", "-q", "--detach", "topic");
        git("merge", "-q", "--no-edit", "main");
    }

    @Test
    void theEventFilesOfAllShardsAffectNothing() {
        Ignored ignored = new Ignored(project, List.of());
        ignored.addOwn(project.resolve("shard-1.json"));

        assertThat(List.of("shard-1.json", "shard-12.json", "shard-a.json", "app/shard-1.json"))
                .filteredOn(file -> ignored.covers(project, file))
                .containsExactly("shard-1.json", "shard-12.json");
    }

    @Test
    void upstreamModulesAreThoseOfEveryEdge() {
        List<MavenProject> projects = projects();
        Set<MavenProject> wanted = projects.stream()
                .filter(module -> module.getArtifactId().matches("app|importer|processed|old"))
                .collect(toSet());
        assertThat(new ModuleGraph(projects).upstreamOf(wanted))
                .map(MavenProject::getArtifactId)
                .containsExactlyInAnyOrder("app", "core", "importer", "bom", "processed", "tool", "old");
    }

    private Affected find(String base, boolean direct) throws IOException {
        return Affected.find(
                new Git(project, environment),
                base,
                direct,
                projects(),
                new Ignored(project.toRealPath(), List.of("docs")),
                module -> reads.getOrDefault(module.getArtifactId(), List.of()));
    }

    private String names(Affected affected) {
        return projects().stream()
                .filter(affected.modules::contains)
                .map(MavenProject::getArtifactId)
                .collect(joining(" "));
    }

    private List<MavenProject> projects() {
        Map<String, MavenProject> all = new LinkedHashMap<>();
        for (String name : ALL.split(" ")) {
            MavenProject module = new MavenProject(new Model());
            module.setGroupId("g");
            module.setArtifactId(name);
            module.setVersion("2");
            module.setFile(project.resolve(name.equals("root") ? "" : name)
                    .resolve("pom.xml")
                    .toFile());
            module.getBuild().setDirectory("target");
            all.put(name, module);
        }
        all.get("root").getModel().setModules(MODULES);
        all.get("heir").setParent(all.get("parent"));
        all.get("app").getModel().addDependency(dependency("g", "core", "2", "test-jar", "test"));
        all.get("old").getModel().addDependency(dependency("g", "core", "1", "jar", "compile"));
        all.get("importer").getModel().setDependencyManagement(new DependencyManagement());
        all.get("importer")
                .getDependencyManagement()
                .addDependency(dependency("${project.groupId}", "bom", "${revision}", "pom", "import"));
        Plugin tool = new Plugin();
        tool.setGroupId("g");
        tool.setArtifactId("tool");
        all.get("user").getBuild().addPlugin(tool);
        Xpp3Dom processor = new Xpp3Dom("path");
        processor.addChild(new Xpp3Dom("artifactId"));
        processor.getChild(0).setValue("tool");
        Plugin compiler = new Plugin();
        compiler.setConfiguration(processor);
        all.get("processed").getBuild().addPlugin(compiler);
        Resource shared = new Resource();
        shared.setDirectory("../core/shared");
        all.get("borrower").addTestResource(shared);
        all.get("borrower")
                .getProperties()
                .setProperty("argLine", "-ea -Dschema=" + project.resolve("borrower") + "/../core/sql/schema.sql");
        all.get("borrower")
                .getProperties()
                .setProperty("inputs", "classpath:db,filesystem:../core/api/**/*.yaml,../heir/target/dist");
        return List.copyOf(all.values());
    }

    private static Dependency dependency(String group, String artifact, String version, String type, String scope) {
        Dependency dependency = new Dependency();
        dependency.setGroupId(group);
        dependency.setArtifactId(artifact);
        dependency.setVersion(version);
        dependency.setType(type);
        dependency.setScope(scope);
        return dependency;
    }

    private void write(String file, String content) throws IOException {
        Files.createDirectories(project.resolve(file).getParent());
        Files.writeString(project.resolve(file), content);
    }

    private void commit() throws IOException {
        git("add", "-A");
        git("commit", "-qm", "change");
    }

    private String git(String... arguments) throws IOException {
        return new Git(project, ENVIRONMENT).call(arguments);
    }
}
