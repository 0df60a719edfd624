package dev.rune.maven.surefire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.report.files.ReportNaming;
import dev.rune.report.files.SuiteText;
import dev.rune.report.files.SuiteXml;
import dev.rune.report.files.SurefireReports;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The report files that an execution's configuration asks for. */
public final class ReportSettings {
    private static final String XML_REPORTER = "statelessTestsetReporter";
    private static final String SUMMARY_REPORTER = "statelessTestsetInfoReporter";
    private static final String OUTPUT_REPORTER = "consoleOutputReporter";

    private final SurefireSettings settings;
    private final GoalConfiguration configuration;

    ReportSettings(SurefireSettings settings) {
        this.settings = settings;
        configuration = settings.configuration;
    }

    /** False if the execution's XML reports may not tell which classes ran. */
    public boolean writesUsualXml() {
        return writesXml() && !hasOwnXmlReporter() && !configuration.flag(XML_REPORTER, "usePhrasedTestSuiteClassName");
    }

    private boolean writesXml() {
        return configuration.text("disableXmlReport").isEmpty()
                ? !configuration.flag(XML_REPORTER, "disable")
                : !configuration.flag("disableXmlReport");
    }

    boolean hasOwnXmlReporter() {
        return isThirdPartys(XML_REPORTER);
    }

    /** The classes of the console reporters that Rune's console takes the place of. */
    public List<String> ownConsoleReporters() {
        return Stream.of(SUMMARY_REPORTER, OUTPUT_REPORTER)
                .filter(this::isThirdPartys)
                .map(configuration::implementation)
                .collect(toList());
    }

    private boolean isThirdPartys(String reporter) {
        String type = configuration.implementation(reporter);
        return !type.isEmpty() && !type.startsWith("org.apache.maven.plugin.surefire.extensions.");
    }

    /** Returns the writer of the reports. {@code takenNames} tells the classes whose files another execution writes. */
    public SurefireReports files(Predicate<String> takenNames) {
        Set<SurefireReports.Kind> kinds = EnumSet.noneOf(SurefireReports.Kind.class);
        if (writesXml()) {
            kinds.add(SurefireReports.Kind.XML);
        }
        if (configuration.flag("useFile")
                && configuration.text("reportFormat").matches("brief|plain")
                && !configuration.flag(SUMMARY_REPORTER, "disable")) {
            kinds.add(SurefireReports.Kind.SUMMARY);
        }
        if (configuration.flag("redirectTestOutputToFile") && !configuration.flag(OUTPUT_REPORTER, "disable")) {
            kinds.add(SurefireReports.Kind.OUTPUT);
        }
        return new SurefireReports(settings::reportsFolder, kinds, suiteXml(takenNames), suiteText());
    }

    public SuiteXml suiteXml() {
        return suiteXml(name -> false);
    }

    private SuiteXml suiteXml(Predicate<String> takenNames) {
        Set<SuiteXml.Part> parts = EnumSet.noneOf(SuiteXml.Part.class);
        if (configuration.flagOrTrue("enablePropertiesElement")) {
            parts.add(SuiteXml.Part.PROPERTIES);
        }
        if (configuration.flagOrTrue("enableOutErrElements")) {
            parts.add(SuiteXml.Part.OUTPUT);
        }
        if (configuration.flag("reportTestTimestamp")) {
            parts.add(SuiteXml.Part.TIMESTAMPS);
        }
        return new SuiteXml(naming(takenNames), parts);
    }

    private ReportNaming naming(Predicate<String> takenNames) {
        Set<ReportNaming.Phrased> phrased = EnumSet.noneOf(ReportNaming.Phrased.class);
        Map.of(
                        "usePhrasedFileName", ReportNaming.Phrased.FILE,
                        "usePhrasedTestSuiteClassName", ReportNaming.Phrased.SUITE,
                        "usePhrasedTestCaseClassName", ReportNaming.Phrased.CLASS,
                        "usePhrasedTestCaseMethodName", ReportNaming.Phrased.METHOD)
                .forEach((flag, place) -> {
                    if (configuration.flag(XML_REPORTER, flag)) {
                        phrased.add(place);
                    }
                });
        ReportNaming.DisplayNames displayNames = settings.isAtLeast("3.6.0-M1")
                ? ReportNaming.DisplayNames.WITH_SUFFIX
                : settings.isAtLeast("3.5.4")
                        ? ReportNaming.DisplayNames.WITHOUT_SUFFIX
                        : ReportNaming.DisplayNames.IGNORED;
        return new ReportNaming(configuration.text("reportNameSuffix"), phrased, displayNames, takenNames);
    }

    private SuiteText suiteText() {
        Set<SuiteText.Style> styles = EnumSet.noneOf(SuiteText.Style.class);
        if (configuration.text("reportFormat").equals("plain")) {
            styles.add(SuiteText.Style.EVERY_TEST);
        }
        Map.of(
                        SuiteText.Style.PHRASED_SUMMARY_FILE,
                                configuration.flag(SUMMARY_REPORTER, "usePhrasedFileName"),
                        SuiteText.Style.PHRASED_OUTPUT_FILE, configuration.flag(OUTPUT_REPORTER, "usePhrasedFileName"),
                        SuiteText.Style.PHRASED_HEADING,
                                configuration.flag(SUMMARY_REPORTER, "usePhrasedClassNameInRunning"),
                        SuiteText.Style.PHRASED_TOTALS,
                                configuration.flag(SUMMARY_REPORTER, "usePhrasedClassNameInTestCaseSummary"))
                .forEach((style, chosen) -> {
                    if (chosen) {
                        styles.add(style);
                    }
                });
        return new SuiteText(
                styles,
                charset(configuration.text("encoding")),
                charset(configuration.text(OUTPUT_REPORTER, "encoding")));
    }

    private static Charset charset(String name) {
        return name.isEmpty() ? UTF_8 : Charset.forName(name);
    }
}
