package dev.proofload.load.jmeter;

import dev.proofload.http.jmeter.CheckedRequest;

/** The name under which plans store the Proofload HTTP Request. */
public final class HttpRequestSampler extends CheckedRequest {
    private static final long serialVersionUID = 1L;
}
