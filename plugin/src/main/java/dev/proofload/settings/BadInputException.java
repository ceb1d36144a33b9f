package dev.proofload.settings;

/** The user gave something that cannot be used. The message is complete as it stands; commands exit 2 with it. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same complaint, led by where the value was found, such as an element and its field. */
    public BadInputException at(String place) {
        return new BadInputException(place + ": " + getMessage(), this);
    }
}
