package dev.rune.inputs.incremental;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** The sources of two modules, the second of which uses the first. Each class is a few choices, of which an edit changes one. */
final class RandomSources {
    static final List<String> MODULES = List.of("up", "down");

    private static final int CLASSES = 12;
    private static final int CHOICES = 12;

    private final Random random;

    /** Each class's choices. Choice 0 is always harmless. */
    private final int[][] choices = new int[2 * CLASSES][CHOICES];

    private int[] undo = new int[3];

    RandomSources(Random random) {
        this.random = random;
    }

    void edit() {
        int type = random.nextInt(choices.length);
        int choice = random.nextInt(CHOICES);
        undo = new int[] {type, choice, choices[type][choice]};
        choices[type][choice] = random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(1000);
    }

    void undo() {
        choices[undo[0]][undo[1]] = undo[2];
    }

    /** Returns each source of a module by its path. */
    Map<String, String> of(String module) {
        Map<String, String> sources = new TreeMap<>();
        int first = CLASSES * MODULES.indexOf(module);
        for (int type = first; type < first + CLASSES; type++) {
            sources.put(module + "/C" + type + ".java", "package " + module + "; " + source(type));
            if (choices[type][0] % 4 == 1) {
                // This class takes the place of java.lang's for its package, and no class file shows who is affected.
                String shadow = List.of("Short", "Void", "Extra" + type).get(choices[type][0] % 3);
                sources.put(
                        module + "/" + shadow + ".java",
                        "package " + module + "; public class " + shadow + " { public static final int SIZE = 7; }");
            }
        }
        return sources;
    }

    private String source(int type) {
        int[] own = choices[type];
        String used = other(type, own[1]);
        String caller = other(type, own[2]);
        return String.join(
                "\n",
                pick(own[3], "", "import " + other(type, own[3]) + ";", "import static " + other(type, own[3]) + ".*;"),
                pick(own[4], "", "@Deprecated", "@" + used + ".Mark", "/** @deprecated */"),
                "public class C" + type + (own[5] % 2 == 0 ? "" : " extends " + other(type, own[5])) + " {",
                "  public static final int K" + type + " = "
                        + pick(
                                own[6],
                                "0",
                                "" + own[6],
                                constantOf(type, own[6]) + " + 1",
                                constantOf(type, own[6]),
                                "Short.SIZE")
                        + ";",
                "  public @interface Mark { int value() default " + own[7] % 2 + "; }",
                "  public enum Kind { A, B" + pick(own[7] / 2, "", ", C") + " }",
                "  public " + pick(own[8], "Object", "Object", "CharSequence", "String") + " get() { return null; }",
                "  public " + used + " next" + type + "() { return null; }",
                "  public static void take(long value) {}",
                pick(
                        own[9],
                        "",
                        "public static void take(int value) {}",
                        "private static void take(int value) {}",
                        "public void take(Integer value) throws Exception {}"),
                "  Object run" + type + "(" + caller + " other) {",
                pick(
                        own[10],
                        "",
                        "other.take(1);",
                        "other.next" + numberOf(caller) + "().take(" + own[10] + ");",
                        "Object any = other.get();",
                        "switch (" + caller + ".Kind.A) { case B: break; default: }",
                        "Runnable later = () -> other.get();"),
                "    return "
                        + pick(
                                own[11],
                                "null",
                                constantOf(type, own[11]),
                                "new Object() { int n = " + own[11] + "; }",
                                "Void.class",
                                "new " + caller + "() {}")
                        + ";",
                "  }",
                "}");
    }

    private static String constantOf(int type, int choice) {
        String other = other(type, choice);
        return other + ".K" + numberOf(other);
    }

    /** Most classes use a neighbour, so that cycles are common and a change does not reach every class. */
    private static String other(int type, int choice) {
        int other = type >= CLASSES && choice % 7 == 3 ? type - CLASSES : type / 3 * 3 + choice / 10 % 3;
        return MODULES.get(other / CLASSES) + ".C" + other;
    }

    private static String numberOf(String className) {
        return className.substring(className.indexOf(".C") + 2);
    }

    private static String pick(int choice, String... options) {
        return options[choice % options.length];
    }
}
