package shop.ledger;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import shop.money.Money;

/** What each account has paid. */
public final class Ledger {
    private final Connection database;

    public Ledger(Connection database) {
        this.database = database;
    }

    public void post(String account, Money amount) throws SQLException {
        try (PreparedStatement insert = database.prepareStatement("insert into entries values (?, ?)")) {
            insert.setString(1, account);
            insert.setLong(2, amount.cents());
            insert.executeUpdate();
        }
    }

    public Money balance(String account) throws SQLException {
        try (PreparedStatement sum = database.prepareStatement("select sum(cents) from entries where account = ?")) {
            sum.setString(1, account);
            ResultSet row = sum.executeQuery();
            row.next();
            return new Money(row.getLong(1));
        }
    }
}
