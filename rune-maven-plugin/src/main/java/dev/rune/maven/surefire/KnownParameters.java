package dev.rune.maven.surefire;

import dev.rune.maven.GoalConfiguration;
import java.util.Optional;
import java.util.Set;

/**
 * The parameters of Surefire and Failsafe that the manual's compatibility page accounts for. A newer one may act in
 * Surefire's reporters or on its results, where Rune would pass it over.
 */
final class KnownParameters {
    static final Set<String> NAMES =
            Set.of(("additionalClasspathDependencies additionalClasspathElements argLine basedir childDelegation "
                            + "classesDirectory classpathDependencyExcludes classpathDependencyScopeExclude consoleOutputReporter "
                            + "debugForkedProcess defaultClassesDirectory dependenciesToScan disableXmlReport enableAssertions "
                            + "enableOutErrElements enableProcessChecker enablePropertiesElement encoding environmentVariables "
                            + "excludeJUnit5Engines excludedEnvironmentVariables excludedGroups excludes excludesFile "
                            + "failIfNoSpecifiedTests failIfNoSpecifiedTestsDeprecated failIfNoTests failOnFlakeCount forkCount "
                            + "forkMode forkNode forkedProcessExitTimeoutInSeconds forkedProcessTimeoutExtensionContext "
                            + "forkedProcessTimeoutInSeconds groups includeJUnit5Engines includes includesFile jdkToolchain "
                            + "junitArtifactName junitPlatformArtifactName jvm localRepository objectFactory parallel "
                            + "parallelMavenExecution parallelOptimized parallelTestsTimeoutForcedInSeconds "
                            + "parallelTestsTimeoutInSeconds perCoreThreadCount pluginArtifactMap pluginDescriptor printSummary project "
                            + "projectArtifactMap projectBuildDirectory projectRemoteRepositories "
                            + "promoteUserPropertiesToSystemProperties properties redirectTestOutputToFile remoteRepositories "
                            + "reportFormat reportNameSuffix reportTestTimestamp reportsDirectory rerunFailingTestsCount reuseForks "
                            + "runLastFailed runOrder runOrderRandomSeed runOrderStatisticsFileChecksum session shutdown skip "
                            + "skipAfterFailureCount skipExec skipITs skipTests stackTraceFilterPrefixes stackTraceMaxFrames "
                            + "statelessTestsetInfoReporter statelessTestsetReporter suiteXmlFiles summaryFile summaryFiles "
                            + "systemProperties systemPropertiesFile systemPropertyVariables tempDir test testClassesDirectory "
                            + "testFailureIgnore testNGArtifactName testSourceDirectory threadCount threadCountClasses "
                            + "threadCountMethods threadCountSuites trimStackTrace useFile useManifestOnlyJar useModulePath "
                            + "useSystemClassLoader useUnlimitedThreads workingDirectory")
                    .split(" ", -1));

    private KnownParameters() {}

    static Optional<String> firstUnknown(GoalConfiguration configuration) {
        return configuration.changedParameters(name -> !NAMES.contains(name)).stream()
                .findFirst();
    }
}
