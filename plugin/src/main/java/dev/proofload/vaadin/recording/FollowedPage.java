package dev.proofload.vaadin.recording;

import dev.proofload.har.RecordedRequest;
import dev.proofload.vaadin.protocol.Links;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.recording.gestures.Gestures;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Wording;
import java.net.URI;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One load of a Vaadin page in a recording, and how far its messages could be followed. */
final class FollowedPage {
    final RecordedRequest load;
    final RecordedPage recorded;
    final Gestures gestures;
    boolean lacksReply;

    /** A browser drops the reply that makes it leave the page. */
    boolean lacksLastReply;

    boolean polled;
    long syncId;

    FollowedPage(RecordedRequest load, @Nullable FollowedPage before, Drafts drafts, Wording wording) {
        this.load = load;
        recorded = new RecordedPage(
                baseOf(load), Links.resolve(baseOf(load), "./" + reference()), before == null ? null : before.recorded);
        gestures = new Gestures(recorded, drafts, wording);
    }

    /** Where the routes start, of the app that this init request went to. */
    static URI baseOf(RecordedRequest init) {
        return URI.create(init.origin() + StringUtils.appendIfMissing(init.path(), "/"));
    }

    /** The route and query with which it was loaded. */
    String reference() {
        String query = load.parameter("query");
        return load.parameter("location") + (query.isEmpty() ? "" : "?" + query);
    }

    URI url() {
        return recorded.ui().location().url();
    }
}
