/** The kit from which every element is built. It has no Swing in it. */
package dev.proofload.jmeter.element;
