package dev.rune.maven.surefire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.maven.GoalConfiguration;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginManagerException;
import org.apache.maven.plugin.PluginResolutionException;

/** Finds the executions whose meaning Rune can't be sure to keep. Those are left to Surefire. */
public final class StockFallback {
    private static final Pattern KNOWN_PROVIDER = Pattern.compile(
            "org\\.apache\\.maven\\.surefire\\.(junit|junit4|junitcore|junitplatform|testng)\\.\\w+|dev\\.rune\\.provider\\.\\w+");
    private static final List<String> PROVIDER_SERVICES = List.of(
            "META-INF/services/org.apache.maven.surefire.api.provider.SurefireProvider",
            "META-INF/services/org.apache.maven.surefire.providerapi.SurefireProvider");
    private static final String JSTACK_ON_TIMEOUT = "surefire.timeout.jstack.enabled";
    private static final Pattern SECURITY_MANAGER = Pattern.compile("-Djava\\.security\\.manager(?!=(dis)?allow)");

    private StockFallback() {}

    /** Returns why the execution must run as stock, if it must. The reason completes "runs as stock: ". */
    public static Optional<String> reason(SurefireSettings settings, OptionValues options, BuildPluginManager plugins) {
        MojoExecution goal = settings.goal;
        GoalConfiguration configuration = settings.configuration;
        if (options.get(Options.SKIP)) {
            return Optional.of("rune.skip is set.");
        }
        if (!settings.isAtLeast("2.22.0")) {
            return Optional.of(String.format(
                    "%s %s is older than 2.22. Pin a newer one under <build><plugins>: <plugin><artifactId>%1$s"
                            + "</artifactId><version>3.5.6</version></plugin>.",
                    goal.getArtifactId(), goal.getVersion()));
        }
        if (!settings.forks()) {
            return Optional.of("forkCount=0 runs tests inside Maven's JVM.");
        }
        if (settings.reports().hasOwnXmlReporter()) {
            return Optional.of("it has an XML reporter of its own.");
        }
        if (configuration.text("runOrder").matches("(?i).*(failedfirst|balanced).*")) {
            return Optional.of("its runOrder needs Surefire's own statistics.");
        }
        if (SECURITY_MANAGER.matcher(settings.argLine()).find()) {
            return Optional.of("its JVM starts with a security manager.");
        }
        return parameterOfSurefiresOwn(settings, options)
                .or(() -> goal.getPlugin().getDependencies().isEmpty()
                        ? Optional.empty()
                        : foreignProvider(settings, plugins));
    }

    private static Optional<String> parameterOfSurefiresOwn(SurefireSettings settings, OptionValues options) {
        GoalConfiguration configuration = settings.configuration;
        if (configuration.flag("runLastFailed")) {
            return Optional.of("runLastFailed needs Surefire's own reports. Rune has rune.failed.");
        }
        if (!configuration.text("parallel").isEmpty()
                && Stream.of("parallelTestsTimeoutInSeconds", "parallelTestsTimeoutForcedInSeconds")
                        .anyMatch(timeout -> !configuration.text(timeout).matches("[0.]*|-.*"))) {
            return Optional.of("its timeout for parallel tests spans one call of Surefire's provider.");
        }
        if (configuration.number("forkedProcessTimeoutInSeconds") > 0
                && (!configuration.items("forkedProcessTimeoutExtensionContext").isEmpty()
                        || (settings.isAtLeast("3.6.0-M1")
                                && Boolean.parseBoolean(
                                        settings.session.getUserProperties().getProperty(JSTACK_ON_TIMEOUT))))) {
            return Optional.of("its timeout extension needs Surefire's own timeout.");
        }
        // Surefire would count a failed retry or a quarantined failure, and skip tests in a build that stays green.
        if (configuration.number("skipAfterFailureCount") > 0
                && (options.get(Options.RETRIES).orElse(configuration.number("rerunFailingTestsCount")) > 0
                        || options.isChanged(Options.QUARANTINE))) {
            return Optional.of("skipAfterFailureCount would count failures that Rune retries or quarantines.");
        }
        return KnownParameters.firstUnknown(configuration)
                .map(name -> "Rune does not know its parameter " + name + ".");
    }

    private static Optional<String> foreignProvider(SurefireSettings settings, BuildPluginManager plugins) {
        MojoExecution goal = settings.goal;
        for (Dependency dependency : goal.getPlugin().getDependencies()) {
            if (dependency.getGroupId().equals("org.apache.maven.surefire")
                    && !goal.getVersion().equals(dependency.getVersion())) {
                return Optional.of(dependency.getArtifactId() + " is not of the plugin's version.");
            }
        }
        try {
            ClassLoader realm = plugins.getPluginRealm(
                    settings.session, goal.getMojoDescriptor().getPluginDescriptor());
            return providers(realm).stream()
                    .filter(provider -> !KNOWN_PROVIDER.matcher(provider).matches())
                    .findFirst()
                    .map(provider -> "it uses the provider " + provider + ".");
        } catch (PluginResolutionException | PluginManagerException | IOException e) {
            return Optional.of("the plugin's dependencies can't be read.");
        }
    }

    private static List<String> providers(ClassLoader realm) throws IOException {
        List<String> providers = new ArrayList<>();
        for (String service : PROVIDER_SERVICES) {
            for (URL file : Collections.list(realm.getResources(service))) {
                try (InputStream in = file.openStream()) {
                    new String(in.readAllBytes(), UTF_8)
                            .lines()
                            .map(line -> line.replaceFirst("#.*", "").trim())
                            .filter(line -> !line.isEmpty())
                            .forEach(providers::add);
                }
            }
        }
        return providers;
    }
}
