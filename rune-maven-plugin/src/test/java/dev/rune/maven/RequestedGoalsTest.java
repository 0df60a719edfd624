package dev.rune.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestedGoalsTest {
    @Test
    void runesGoalsBecomeOnesThatMavenCanFind() {
        assertThat(RequestedGoals.rewrite(
                        List.of("clean", "rune:test", "dev.rune:rune-maven-plugin:2:test", "rune:help", "prune:test"),
                        "2"))
                .containsExactly("clean", "test", "test", "dev.rune:rune-maven-plugin:2:help", "prune:test");
    }

    @Test
    void aListingOrCoverageIsOfTheTestsThatTheOtherGoalsReach() {
        assertThat(RequestedGoals.withoutModes(RequestedGoals.rewrite(List.of("clean", "rune:list"), "2")))
                .containsExactly("clean", "test");
        assertThat(RequestedGoals.withoutModes(RequestedGoals.rewrite(List.of("rune:coverage", "verify"), "2")))
                .containsExactly("verify");
    }

    @Test
    void goalsThatFollowCoverageComeAfterItsTests() {
        List<String> goals = RequestedGoals.withoutModes(
                RequestedGoals.rewrite(List.of("antlr4:antlr4", "rune:coverage", "jib:build"), "2"));

        assertThat(goals).containsExactly("antlr4:antlr4", "test", "jib:build");
        assertThat(RequestedGoals.afterTests(goals)).containsExactly("jib:build");
    }

    @ParameterizedTest
    @CsvSource({"install, true", "install:install, true", "deploy, true", "verify, false", "invoker:install, false"})
    void installingAndDeployingPublish(String goal, boolean publishes) {
        assertThat(RequestedGoals.publishes(List.of("clean", goal))).isEqualTo(publishes);
    }

    @Test
    void onlyRunesOwnGoalMayPassOverOthers() {
        assertThat(RequestedGoals.areOnlyForTests(List.of("clean", "rune:test")))
                .isTrue();
        assertThat(RequestedGoals.areOnlyForTests(List.of("clean", "test"))).isFalse();
        assertThat(RequestedGoals.areOnlyForTests(List.of("rune:test", "package")))
                .isFalse();
    }

    @Test
    void aDeployIsKnownAsAPhaseOrAGoal() {
        assertThat(RequestedGoals.deploys(List.of("clean", "deploy"))).isTrue();
        assertThat(RequestedGoals.deploys(List.of("verify", "deploy:deploy@extra")))
                .isTrue();
        assertThat(RequestedGoals.deploys(List.of("install", "site-deploy"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "package, true",
        "surefire:test@fast, true",
        "after:verify, true",
        "test-compile, false",
        "dependency:tree, false"
    })
    void onlyGoalsThatReachTestsTurnRuneOn(String goal, boolean on) {
        assertThat(RequestedGoals.runsTests(List.of("clean", goal))).isEqualTo(on);
    }
}
