package dev.proofload.plan.importers;

/**
 * One value of a request, decoded.
 *
 * @param name its key, or for a segment of the path the segment before it
 * @param owner what it belongs to: the JSON object around it, or else the last word of the request's path
 */
public record SentValue(Place place, String name, String value, String owner) {
    public enum Place {
        PATH,
        QUERY,
        HEADER,
        COOKIE,
        FORM,
        JSON,
        /** A whole body of another kind. */
        TEXT
    }

    public boolean isField() {
        return place == Place.FORM || place == Place.JSON || place == Place.QUERY;
    }

    /** For messages, without the value. */
    public String description() {
        return switch (place) {
            case PATH -> "the part of the path after /" + name;
            case QUERY -> "the query's " + name;
            case HEADER -> "the header " + name;
            case COOKIE -> "the cookie " + name;
            case FORM, JSON -> "the field " + name;
            case TEXT -> "the body";
        };
    }
}
