package dev.rune.report.files;

import dev.rune.model.ReportName;
import java.io.File;
import java.util.Set;
import java.util.function.Predicate;

/** The names that a given Surefire, so configured, puts on report files and in them. */
public final class ReportNaming {
    /** Where Surefire's JUnit 5 reporter can be told to use display names. */
    public enum Phrased {
        FILE,
        SUITE,
        CLASS,
        METHOD
    }

    /** What goes into {@code classname} for a class with a display name, unless that is phrased anyway. */
    public enum DisplayNames {
        /** Surefire up to 3.5.3 ignores the display name. */
        IGNORED,
        /** Surefire 3.5.4 to 3.5.6 use the display name, and drop the suffix. */
        WITHOUT_SUFFIX,
        /** Surefire 3.6 and later use the display name with the suffix. */
        WITH_SUFFIX
    }

    public static final ReportNaming PLAIN = new ReportNaming("", Set.of(), DisplayNames.IGNORED);

    private final String suffix;
    private final Set<Phrased> phrased;
    private final DisplayNames displayNames;
    private final Predicate<String> takenNames;

    public ReportNaming(String suffix, Set<Phrased> phrased, DisplayNames displayNames) {
        this(suffix, phrased, displayNames, name -> false);
    }

    /** Makes a naming in which {@code takenNames} tells the classes whose usual files belong to another execution. */
    public ReportNaming(String suffix, Set<Phrased> phrased, DisplayNames displayNames, Predicate<String> takenNames) {
        this.takenNames = takenNames;
        this.suffix = suffix;
        this.phrased = phrased;
        this.displayNames = displayNames;
    }

    String xmlFile(ReportName suite) {
        return "TEST-" + file(source(suite, Phrased.FILE), ".xml");
    }

    String suiteName(ReportName suite) {
        return withSuffix(source(suite, Phrased.SUITE));
    }

    String className(ReportName test) {
        if (phrased.contains(Phrased.CLASS)) {
            return withSuffix(source(test, Phrased.CLASS));
        }
        if (!test.qualifiedSource.isEmpty()) {
            return withSuffix(test.qualifiedSource);
        }
        if (test.sourceText.isEmpty() || displayNames == DisplayNames.IGNORED) {
            return withSuffix(test.source);
        }
        return displayNames == DisplayNames.WITH_SUFFIX ? withSuffix(test.sourceText) : test.sourceText;
    }

    String testName(ReportName test) {
        return phrased.contains(Phrased.METHOD) && !test.nameText.isBlank() ? test.nameText : test.name;
    }

    private String source(ReportName name, Phrased place) {
        return phrased.contains(place) && !name.sourceText.isBlank() ? name.sourceText : name.source;
    }

    private String withSuffix(String name) {
        return suffix.isEmpty() || name.isEmpty() ? name : name + "(" + suffix + ")";
    }

    String file(String name, String ending) {
        String illegal = File.separatorChar == '\\' ? "[\\\\/:*?\"<>|\\x00]" : "[/\\x00]";
        String stem = takenNames.test(name) ? name + "-main" : name;
        return (stem + (suffix.isEmpty() ? "" : "-" + suffix) + ending).replaceAll(illegal, "_");
    }
}
