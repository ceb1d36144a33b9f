package dev.proofload.vaadin.protocol;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Atmosphere's framing: each payload is led by its length in characters and a bar, and may come in any pieces. */
public final class PushFrames {
    /** Servlet containers refuse longer WebSocket messages, so the browser cuts at this length too. */
    private static final int LONGEST_SENT = 4095;

    private StringBuilder payload = new StringBuilder(0);
    private int length;
    private boolean inLength;
    private boolean inPayload;

    static List<String> cut(String message) {
        String framed = message.length() + "|" + message;
        List<String> pieces = new ArrayList<>();
        for (int from = 0; from < framed.length(); ) {
            int to = Math.min(framed.length(), from + LONGEST_SENT);
            to -= to < framed.length() && Character.isLowSurrogate(framed.charAt(to)) ? 1 : 0;
            pieces.add(framed.substring(from, to));
            from = to;
        }
        return pieces;
    }

    /** Hands over each payload that this piece completes. Padding and heartbeats between frames are skipped. */
    public void read(CharSequence piece, Consumer<String> reader) {
        for (int at = 0; at < piece.length(); ) {
            if (inPayload) {
                int end = Math.min(piece.length(), at + length - payload.length());
                payload.append(piece, at, end);
                at = end;
            } else {
                readLength(piece, at++);
            }
            if (inPayload && payload.length() == length) {
                String whole = payload.toString();
                payload = new StringBuilder(0);
                length = 0;
                inLength = false;
                inPayload = false;
                reader.accept(whole);
            }
        }
    }

    private void readLength(CharSequence piece, int at) {
        char next = piece.charAt(at);
        if (next >= '0' && next <= '9') {
            inLength = true;
            length = length * 10 + (next - '0');
            Replies.requireWithinLimit(length);
        } else if (inLength && next == '|') {
            inPayload = true;
        } else if (inLength || !(next == 'X' || Character.isWhitespace(next))) {
            byte[] rest = piece.subSequence(at, piece.length()).toString().getBytes(StandardCharsets.UTF_8);
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY, "expected a pushed message, but the server sent " + Replies.describe(rest));
        }
    }
}
