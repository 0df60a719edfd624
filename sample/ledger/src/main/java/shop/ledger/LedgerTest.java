package shop.ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import shop.money.Money;

/** It lives beside the class that it tests, and uses the database of the fixture. */
class LedgerTest {
    @Test
    void sumsAnAccountsEntries() throws SQLException {
        try (Connection database = DriverManager.getConnection(System.getProperty("db.url"))) {
            database.setAutoCommit(false);
            Ledger ledger = new Ledger(database);
            ledger.post("rent", new Money(500));
            ledger.post("rent", new Money(250));
            ledger.post("food", new Money(99));

            assertEquals(750, ledger.balance("rent").cents());
        }
    }
}
