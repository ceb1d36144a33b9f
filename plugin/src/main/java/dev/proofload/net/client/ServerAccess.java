package dev.proofload.net.client;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import java.time.Duration;
import java.util.Optional;

/** How a client that is no user gets into the users' server. Several threads call it at once. */
public interface ServerAccess {
    /** For a client that brings all it needs. */
    ServerAccess NONE = new ServerAccess() {};

    /** The users' connection settings, if this server is theirs. */
    default Optional<ClientSettings> settingsFor(Origin server) {
        return Optional.empty();
    }

    /** Sends the request, with the users' headers and login if the server is theirs. The request's own win. */
    default WebReply open(WebClient client, WebRequest request, Duration timeout) throws NetFailure {
        return client.open(request, timeout);
    }
}
