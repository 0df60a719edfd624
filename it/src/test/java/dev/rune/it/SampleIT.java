package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SampleIT extends FixtureCase {
    @Test
    void theReadmesSampleRunsOnRune() throws Exception {
        Build build = project.withSample("sample")
                .withoutExtension()
                .mvn("-f", "sample", "rune:test")
                .succeeded();

        assertThat(build.log()).contains("Tests: 7 passed in 3 modules");
    }

    @Test
    @Tag("matrix")
    void itsExtrasHaveEachKindOfTest() throws Exception {
        Build build = project.withSample("sample")
                .withoutExtension()
                .mvn(
                        "-f",
                        "sample",
                        "-Pextras",
                        "rune:coverage",
                        "rune:bench",
                        "-Djmh.ignoreLock",
                        "-Drune.args=-wi 0 -i 1 -bm ss")
                .succeeded();

        assertThat(build.results())
                .endsWith(
                        "shop.ledger.LedgerTest#sumsAnAccountsEntries passed",
                        "shop.ledger.SharesCheck#main passed",
                        "shop.ledger.Shares#of(doctest) passed",
                        "shop.ledger.SharesBenchmark#divide passed");
        assertThat(build.log()).containsPattern("Total +36/37 ");
    }
}
