package shop.ledger;

import shop.money.Money;

/** A harness: it tries every amount up to a limit, which rune.args can give. */
public final class SharesCheck {
    public static void main(String[] args) {
        int limit = args.length == 0 ? 1000 : Integer.parseInt(args[0]);
        for (int cents = -limit; cents <= limit; cents++) {
            long sum = Shares.of(new Money(cents), 7).stream().mapToLong(Money::cents).sum();
            if (sum != cents) {
                System.err.println("The shares of " + cents + " add up to " + sum);
                System.exit(1);
            }
        }
    }
}
