package dev.rune.option;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceGlobsTest {
    @ParameterizedTest
    @CsvSource({
        "**/*Check.java, shop.cart.PriceCheck, true",
        "**/*Check.java, PriceCheck, true",
        "*Check, shop.PriceCheck, true",
        "shop.PriceCheck, shop.PriceCheck, true",
        "src/test/java/shop/*.class, shop.PriceCheck, true",
        "shop/, shop.cart.Any, true",
        "shop/*.java, shop.cart.Any, false",
        "**/*Check.java, shop.Outer$InnerCheck, false",
        "**/*Check.java, shop.Checks, false"
    })
    void globsAreReadAsPeopleWriteThem(String glob, String className, boolean matches) {
        assertThat(new SourceGlobs(List.of(glob)).matchesClass(className)).isEqualTo(matches);
    }
}
