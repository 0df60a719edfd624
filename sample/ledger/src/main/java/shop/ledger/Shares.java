package shop.ledger;

import java.util.ArrayList;
import java.util.List;
import shop.money.Money;

/** Divides an amount without losing a cent. */
public final class Shares {
    private Shares() {}

    /**
     * The first shares get the odd cents.
     *
     * <pre class="doctest">{@code
     * List<Money> shares = Shares.of(new Money(100), 3);
     * assert shares.get(0).cents() == 34;
     * assert shares.get(2).cents() == 33;
     * }</pre>
     */
    public static List<Money> of(Money whole, int count) {
        if (count < 1) {
            throw new IllegalArgumentException("There must be at least one share");
        }
        List<Money> shares = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            shares.add(new Money(Math.floorDiv(whole.cents() + count - 1 - i, count)));
        }
        return shares;
    }
}
