package dev.rune.model;

/** The names that Surefire gives a test or a set of tests, from which its reports are made. An absent one is empty. */
public final class ReportName {
    /** This name marks a test that Surefire would leave out of its reports. */
    public static final ReportName UNLISTED = of("", "");

    /** The source is usually the name of the test's class. */
    public final String source;
    /** The display name of the source. */
    public final String sourceText;
    /** Surefire 3.6 and later give the innermost class here, while the source is the outermost. */
    public final String qualifiedSource;

    public final String name;
    /** The display name of the test. */
    public final String nameText;

    public final String group;

    public ReportName(
            String source, String sourceText, String qualifiedSource, String name, String nameText, String group) {
        this.source = source;
        this.sourceText = sourceText;
        this.qualifiedSource = qualifiedSource;
        this.name = name;
        this.nameText = nameText;
        this.group = group;
    }

    public static ReportName of(String source, String name) {
        return new ReportName(source, "", "", name, "", "");
    }

    public boolean isListed() {
        return !source.isEmpty() || !name.isEmpty();
    }
}
