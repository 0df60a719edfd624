package shop.billing;

import shop.cart.Cart;
import shop.money.Money;

/** A cart with tax on top. */
public final class Invoice {
    private final Money net;
    private final int taxPercent;

    public Invoice(Cart cart, int taxPercent) {
        net = cart.total();
        this.taxPercent = taxPercent;
    }

    public Money due() {
        return net.plus(net.percent(taxPercent));
    }
}
