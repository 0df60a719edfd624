package shop.ledger;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.h2.tools.Server;

/** A fixture: one database server on loopback, for all tests of a run. */
public final class Database implements Callable<Map<String, String>>, AutoCloseable {
    private Server server;

    @Override
    public Map<String, String> call() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        try (Connection local = DriverManager.getConnection("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1")) {
            local.createStatement().execute("create table entries (account varchar, cents bigint)");
        }
        server = Server.createTcpServer("-tcpPort", "0").start();
        return Map.of("db.url", "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:shop");
    }

    @Override
    public void close() {
        if (server != null) {
            server.stop();
        }
    }
}
