/**
 * One language for checks on a reply and for keeping its values, whatever the protocol. {@code CheckFields} parses it, and
 * {@code ReplyChecks} applies it. What is parsed is immutable, so all users can share it.
 */
package dev.proofload.expect;
