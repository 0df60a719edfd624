package dev.rune.maven;

import static java.util.Objects.requireNonNullElse;

import org.apache.maven.plugin.MojoExecution;

/** Builds the full and the short name of a goal. */
public final class GoalNames {
    private GoalNames() {}

    /** Returns a name such as {@code org.apache.maven.plugins:maven-jar-plugin:jar}. */
    public static String fullName(MojoExecution goal) {
        return goal.getGroupId() + ":" + goal.getArtifactId() + ":" + goal.getGoal();
    }

    /** Returns a name such as {@code jar:jar}. */
    public static String shortName(MojoExecution goal) {
        return requireNonNullElse(goal.getMojoDescriptor().getPluginDescriptor().getGoalPrefix(), goal.getArtifactId())
                + ":" + goal.getGoal();
    }
}
