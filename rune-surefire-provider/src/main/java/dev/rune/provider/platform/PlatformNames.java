package dev.rune.provider.platform;

import dev.rune.model.Address;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Names a node of a test plan, for Rune's events and wherever no provider of Surefire's names it for the reports. */
final class PlatformNames {
    private final TestPlan plan;
    private final boolean oldReportNames;
    private final Set<String> dynamic = ConcurrentHashMap.newKeySet();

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

    /** Tests, and containers whose tests are only known once they run. */
    List<TestIdentifier> leaves() {
        List<TestIdentifier> leaves = new ArrayList<>();
        plan.getRoots().forEach(engine -> plan.getChildren(engine).forEach(node -> collectLeaves(node, leaves)));
        return leaves;
    }

    void addDynamic(TestIdentifier node) {
        dynamic.add(node.getUniqueId());
    }

    TestCase testCase(TestIdentifier node, String suite) {
        String id = node.getUniqueId();
        String codeClass = className(node);
        if (JupiterIds.isOwn(id)) {
            String method = JupiterIds.method(id);
            String name = method.isEmpty() ? TestCase.CLASS_LEVEL : method + JupiterIds.rows(id);
            return new TestCase(id, suite, JupiterIds.className(id), codeClass, name, method, address(node))
                    .shownAs(displayName(node));
        }
        return new TestCase(id, suite, codeClass, codeClass, testName(node), listedName(node), address(node))
                .shownAs(displayName(node));
    }

    /** The names of the rows around a node come first, since the node's own may be the same in each of them. */
    private String displayName(TestIdentifier node) {
        StringBuilder name = new StringBuilder(node.getDisplayName());
        for (TestIdentifier outer = plan.getParent(node).orElse(null);
                outer != null && dynamic.contains(outer.getUniqueId());
                outer = plan.getParent(outer).orElse(null)) {
            if (PlanSelection.isNumbered(outer.getUniqueId())) {
                name.insert(0, outer.getDisplayName() + " > ");
            }
        }
        return name.toString();
    }

    Address address(TestIdentifier node) {
        if (!node.getParentId().isPresent()) {
            return Address.NONE;
        }
        String owner = "";
        List<String> names = new ArrayList<>();
        boolean fixed = false;
        boolean positional = false;
        for (TestIdentifier next : lineage(node)) {
            if (!fixed) {
                // A dynamic node's id is only its position, so its display name is used instead. An id's first bracket
                // is dropped, so that it is not taken for a row's number.
                fixed = !dynamic.contains(next.getUniqueId());
                names.add(fixed ? next.getUniqueId().substring(1) : next.getDisplayName());
                positional |= isNamedByPosition(next, fixed);
            }
            TestSource source = next.getSource().orElse(null);
            owner = source instanceof ClassSource ? ((ClassSource) source).getClassName() : owner;
        }
        String id = node.getUniqueId();
        boolean chained = id.contains("[engine:testng]") || id.contains("[engine:spock]");
        Address.Kind kind =
                !node.isTest() ? Address.Kind.CONTAINER : chained ? Address.Kind.CHAINED_TEST : Address.Kind.TEST;
        return new Address(owner, id, Address.fingerprintOf(names), kind, positional);
    }

    /** True if a node's name may come from its position. The usual leading [n] does not count, as fingerprints drop it. */
    private static boolean isNamedByPosition(TestIdentifier node, boolean fixed) {
        String id = node.getUniqueId();
        if (!PlanSelection.isNumbered(id)) {
            return id.contains("[engine:junit-vintage]") && TestNames.hasNumberedRow(node.getLegacyReportingName());
        }
        String name = node.getDisplayName();
        boolean usual = name.startsWith("[") && name.contains("] ");
        return fixed || (!usual && name.chars().anyMatch(Character::isDigit));
    }

    /** Returns the JVM's name of the class that the node runs in. For an inherited method, that is the subclass. */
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

    private static String testName(TestIdentifier node) {
        return isClass(node) || !node.getParentId().isPresent() ? TestCase.CLASS_LEVEL : node.getLegacyReportingName();
    }

    /** Returns the method of the nearest node that discovery found, since a row may have a name of its own, as in Spock. */
    private String listedName(TestIdentifier node) {
        TestIdentifier listed = lineage(node).stream()
                .filter(next -> !dynamic.contains(next.getUniqueId()))
                .findFirst()
                .orElse(node);
        String name = testName(listed);
        MethodSource source = method(listed);
        // TestNG's engine adds the types of the parameters.
        if (source != null && listed.getUniqueId().contains("[engine:testng]")) {
            return source.getMethodName();
        }
        return name.equals(TestCase.CLASS_LEVEL) ? "" : TestNames.withoutRow(name);
    }

    /** Returns the suite for a test that Surefire put in no set: its outermost class, or else the node below its engine. */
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

    private void collectLeaves(TestIdentifier node, List<TestIdentifier> leaves) {
        Set<TestIdentifier> children = plan.getChildren(node);
        if (children.isEmpty()) {
            leaves.add(node);
        }
        children.forEach(child -> collectLeaves(child, leaves));
    }

    private static TestIdentifier topLevel(List<TestIdentifier> lineage) {
        return lineage.get(Math.max(0, lineage.size() - 2));
    }

    private static @Nullable MethodSource method(TestIdentifier node) {
        TestSource source = node.getSource().orElse(null);
        return source instanceof MethodSource ? (MethodSource) source : null;
    }
}
