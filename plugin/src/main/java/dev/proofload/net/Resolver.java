package dev.proofload.net;

import java.net.InetAddress;
import java.net.UnknownHostException;

/**
 * Looks up a name for a new connection. No look-up can be interrupted, so it is called on a thread of the client's,
 * while the sender waits up to its deadline.
 */
public interface Resolver {
    Resolver SYSTEM = InetAddress::getAllByName;

    InetAddress[] resolve(String host) throws UnknownHostException;
}
