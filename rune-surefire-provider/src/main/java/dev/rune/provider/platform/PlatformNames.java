package dev.rune.provider.platform;

import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Names a node of a test plan, for Rune's events and wherever no provider of Surefire's names it for the reports. */
final class PlatformNames {
    private static final Pattern PARAMETER_TYPES = Pattern.compile("\\([^()]*\\)(?=(\\[\\d+])*$)");

    private final TestPlan plan;
    private final boolean oldReportNames;

    PlatformNames(TestPlan plan, boolean oldReportNames) {
        this.plan = plan;
        this.oldReportNames = oldReportNames;
    }

    static boolean isClass(TestIdentifier node) {
        return node.isContainer() && node.getSource().orElse(null) instanceof ClassSource;
    }

    /** The node and its ancestors, innermost first. The last is the engine. */
    List<TestIdentifier> lineage(TestIdentifier node) {
        List<TestIdentifier> lineage = new ArrayList<>();
        for (TestIdentifier next = node;
                next != null;
                next = plan.getParent(next).orElse(null)) {
            lineage.add(next);
        }
        return lineage;
    }

    /** The class that the node runs in, which for an inherited method is not the one that declares it. */
    String className(TestIdentifier node) {
        List<TestIdentifier> lineage = lineage(node);
        for (TestIdentifier next : lineage) {
            TestSource source = next.getSource().orElse(null);
            if (source instanceof ClassSource) {
                return ((ClassSource) source).getClassName();
            }
        }
        MethodSource method = method(node);
        return method != null ? method.getClassName() : topLevel(lineage).getDisplayName();
    }

    String testName(TestIdentifier node) {
        if (isClass(node) || !node.getParentId().isPresent()) {
            return TestCase.CLASS_LEVEL;
        }
        String name = node.getLegacyReportingName();
        return node.getUniqueId().contains("[engine:junit-jupiter]")
                ? PARAMETER_TYPES.matcher(name).replaceFirst("")
                : name;
    }

    /** Where a test that Surefire put in no set gets one: its outermost class, or else the node below its engine. */
    TestIdentifier suiteNode(TestIdentifier node) {
        List<TestIdentifier> lineage = lineage(node);
        return lineage.stream()
                .filter(PlatformNames::isClass)
                .reduce((inner, outer) -> outer)
                .orElse(topLevel(lineage));
    }

    ReportName reportName(TestIdentifier node) {
        String legacy = node.getLegacyReportingName();
        if (oldReportNames) {
            return ReportName.of(
                    className(node), legacy.replace("()", "").replace('(', '{').replace(')', '}'));
        }
        if (isClass(node)) {
            return ReportName.of(className(node), "");
        }
        MethodSource method = method(node);
        if (method == null) {
            return ReportName.of(plan.getParent(node).orElse(node).getDisplayName(), node.getDisplayName());
        }
        String parameters = method.getMethodParameterTypes();
        boolean row = (parameters != null && !parameters.isEmpty()) || legacy.endsWith("]");
        return new ReportName(
                className(node), "", "", row ? legacy : method.getMethodName(), node.getDisplayName(), "");
    }

    private static TestIdentifier topLevel(List<TestIdentifier> lineage) {
        return lineage.get(Math.max(0, lineage.size() - 2));
    }

    private static @Nullable MethodSource method(TestIdentifier node) {
        TestSource source = node.getSource().orElse(null);
        return source instanceof MethodSource ? (MethodSource) source : null;
    }
}
