package shop.money;

/** An amount in cents. */
public final class Money {
    private final long cents;

    public Money(long cents) {
        this.cents = cents;
    }

    public Money plus(Money other) {
        return new Money(cents + other.cents);
    }

    /** Half a cent rounds up. */
    public Money percent(int percent) {
        return new Money(Math.floorDiv(cents * percent + 50, 100));
    }

    public long cents() {
        return cents;
    }
}
