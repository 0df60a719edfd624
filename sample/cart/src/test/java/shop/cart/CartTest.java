package shop.cart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import shop.money.Money;

class CartTest {
    @Test
    void totalsItsLines() {
        assertEquals(700, new Cart().add(2, new Money(300)).add(1, new Money(100)).total().cents());
    }

    @Test
    void refusesAnEmptyLine() {
        assertThrows(IllegalArgumentException.class, () -> new Cart().add(0, new Money(300)));
    }
}
