package shop.cart;

import shop.money.Money;

/** What a customer is about to buy. */
public final class Cart {
    private Money total = new Money(0);

    public Cart add(int quantity, Money price) {
        if (quantity < 1) {
            throw new IllegalArgumentException("The quantity must be at least 1, but is " + quantity);
        }
        total = total.plus(new Money(quantity * price.cents()));
        return this;
    }

    public Money total() {
        return total;
    }
}
