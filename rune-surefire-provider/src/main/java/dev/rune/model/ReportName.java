package dev.rune.model;

/** The names that Surefire gives a test or a set of tests, from which its reports are made. An absent one is empty. */
public final class ReportName {
    /** For a test that Surefire would leave out of its reports. */
    public static final ReportName UNLISTED = of("", "");

    private final String source;
    private final String sourceText;
    private final String qualifiedSource;
    private final String name;
    private final String nameText;
    private final String group;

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

    /** Usually the class. */
    public String source() {
        return source;
    }

    /** The display name of the source. */
    public String sourceText() {
        return sourceText;
    }

    /** The innermost class, where the source is the outermost. Surefire gives it from 3.6 on. */
    public String qualifiedSource() {
        return qualifiedSource;
    }

    public String name() {
        return name;
    }

    /** The display name of the test. */
    public String nameText() {
        return nameText;
    }

    public String group() {
        return group;
    }
}
