package dev.rune.wire;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Connects test JVMs through a loopback port, where there are no named pipes. */
final class PortEntrance implements Entrance {
    static final String PREFIX = "port ";

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    PortEntrance() throws IOException {}

    static Line enter(String address) throws IOException {
        String[] words = address.split(" ", -1);
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(words[2], Integer.parseInt(words[1])));
        return lineOn(socket);
    }

    @Override
    public String address() {
        return PREFIX + server.getLocalPort() + " " + server.getInetAddress().getHostAddress();
    }

    @Override
    public Line accept() throws IOException {
        return lineOn(server.accept());
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private static Line lineOn(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        return new Line(socket.getInputStream(), socket.getOutputStream());
    }
}
