package dev.rune.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProblemsTest {
    @Test
    void theLocationIsInTheTestsOwnClassThoughAHelperThrew() {
        Exception thrown = new Exception("no");
        thrown.setStackTrace(new StackTraceElement[] {
            new StackTraceElement("org.junit.Assert", "fail", "Assert.java", 1),
            new StackTraceElement("a.Helper", "check", "Helper.java", 2),
            new StackTraceElement("a.ATest$Inner", "works", "ATest.java", 3)
        });

        assertThat(Problems.describe(thrown, "a.ATest").location).isEqualTo("ATest.java:3");
        assertThat(Problems.describe(thrown, "a.Other").location).isEqualTo("Helper.java:2");
    }

    @Test
    void anExceptionThatCannotDescribeItselfIsStillDescribed() {
        Problem problem = Problems.describe(
                new IllegalStateException() {
                    @Override
                    public String getMessage() {
                        throw new StackOverflowError();
                    }
                },
                "a.ATest");

        assertThat(problem.message()).contains("getMessage() threw java.lang.StackOverflowError");
        assertThat(problem.trace()).contains("at dev.rune.model.ProblemsTest");
    }
}
