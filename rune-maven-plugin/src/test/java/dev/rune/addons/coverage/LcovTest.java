package dev.rune.addons.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.jacoco.core.internal.analysis.ClassCoverageImpl;
import org.jacoco.core.internal.analysis.CounterImpl;
import org.jacoco.core.internal.analysis.MethodCoverageImpl;
import org.jacoco.core.internal.analysis.SourceFileCoverageImpl;
import org.junit.jupiter.api.Test;

class LcovTest {
    private final ClassCoverageImpl type = new ClassCoverageImpl("Cart", 1, false);

    @Test
    void aFunctionThatDidNotRunCoversNoLineThatDid() throws IOException {
        method("total", true, 3, 4, 7);
        method("anonymous", false, 5);
        method("longLambda", false, 7, 8, 9);
        method("shortLambda", false, 4);
        method("constructorWithAField", false, 1, 11, 12);

        assertThat(written("FN:"))
                .containsExactly(
                        "FN:5,5,Cart.anonymous()V",
                        "FN:1,1,Cart.constructorWithAField()V",
                        "FN:8,9,Cart.longLambda()V",
                        "FN:3,7,Cart.shortLambda()V",
                        "FN:3,7,Cart.total()V");
        assertThat(written("FNDA:1")).containsExactly("FNDA:1,Cart.total()V");
    }

    @Test
    void functionsThatStartTogetherEndTogether() throws IOException {
        method("one", true, 2, 4);
        method("other", true, 2, 6);

        assertThat(written("FN:")).containsExactly("FN:2,6,Cart.one()V", "FN:2,6,Cart.other()V");
    }

    @Test
    void untakenBranchesOfALineThatRanStillCountAsMissed() throws IOException {
        method("total", true, 3);
        method("never", false, 5, 9);
        MethodCoverageImpl lambda = new MethodCoverageImpl("lambda", "()V", null);
        lambda.increment(CounterImpl.COUNTER_1_0, CounterImpl.getInstance(2, 0), 3);
        type.addMethod(lambda);

        assertThat(written("BR")).containsExactly("BRDA:5,3,0,-", "BRDA:5,3,1,-", "BRF:2", "BRH:0");
    }

    private void method(String name, boolean ran, int... lines) {
        MethodCoverageImpl method = new MethodCoverageImpl(name, "()V", null);
        for (int line : lines) {
            method.increment(ran ? CounterImpl.COUNTER_0_1 : CounterImpl.COUNTER_1_0, CounterImpl.COUNTER_0_0, line);
        }
        method.incrementMethodCounter();
        type.addMethod(method);
    }

    private List<String> written(String prefix) throws IOException {
        SourceFileCoverageImpl source = new SourceFileCoverageImpl("Cart.java", "");
        source.increment(type);
        StringWriter out = new StringWriter();
        Lcov.write(List.of(new SourceFile("a", "Cart.java", source, List.of(type))), Path.of("/"), out);
        return out.toString().lines().filter(line -> line.startsWith(prefix)).toList();
    }
}
