/** The calls that a page sends, read from its messages so that a replay's can be held against a recording's. */
package dev.proofload.vaadin.calls;
