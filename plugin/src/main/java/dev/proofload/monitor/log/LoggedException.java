package dev.proofload.monitor.log;

/**
 * One exception in a log.
 *
 * @param kind what exceptions of one fault have in common: their types and where they were thrown, or else their message
 * @param text its first lines
 * @param lead the line before it, which in most logs has the time
 */
record LoggedException(String kind, String text, String lead) {}
