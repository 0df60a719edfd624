package dev.rune.maven.surefire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProjectsJacocoTest {
    private static final String AGENT = "\"-javaagent:/my repo/org.jacoco.agent-0.8.14-runtime.jar=";

    @Test
    void aReplayWritesNoCoverageAndOtherAgentsAreLeftAlone() {
        assertThat(ProjectsJacoco.silenced("-javaagent:other.jar " + AGENT + "destfile=x,append=false,output=file\""))
                .startsWith("-javaagent:other.jar " + AGENT + "output=none,destfile=x,append=true,output=none\"");
        assertThat(ProjectsJacoco.silenced("-javaagent:jacocoagent.jar -ea"))
                .startsWith("-javaagent:jacocoagent.jar=output=none -ea");
    }
}
