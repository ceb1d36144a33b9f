package dev.proofload.atomicity.read;

/** The names under which reads of participants are counted. */
public final class ReadMeasures {
    public static final String READS = "atomicity.reads";
    /** Followed by a kind of read, and tagged with the participant. */
    public static final String READS_OF = "atomicity.participantReads.";

    private ReadMeasures() {}
}
