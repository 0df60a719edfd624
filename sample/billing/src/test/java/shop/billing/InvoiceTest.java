package shop.billing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shop.cart.Cart;
import shop.money.Money;

class InvoiceTest {
    @Test
    void addsTax() {
        assertEquals(1206, new Invoice(new Cart().add(3, new Money(335)), 20).due().cents());
    }
}
