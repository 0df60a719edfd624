package shop.money;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
    @Test
    void adds() {
        assertEquals(350, new Money(100).plus(new Money(250)).cents());
    }

    @ParameterizedTest
    @CsvSource({"1000, 100", "1004, 100", "1005, 101"})
    void roundsHalfUp(long cents, long tenPercent) {
        assertEquals(tenPercent, new Money(cents).percent(10).cents());
    }
}
