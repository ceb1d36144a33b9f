package dev.proofload.bookstore;

/** Defects that can be planted. Each answers HTTP 200, so only a plan that reads the screen catches it. */
public enum Fault {
    /** The Save button's listener throws, and nothing changes on screen. */
    SAVE_THROWS,
    /** Saving is announced, but the order is rolled back. */
    SAVE_LOST,
    /** The order-line dialog closes without adding its line. */
    LINE_DROPPED,
    /** The customer picker returns another customer than the selected one. */
    WRONG_CUSTOMER,
    /** Building the order list throws. */
    LIST_THROWS
}
