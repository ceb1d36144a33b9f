/** The panel that every element's form drives. */
package dev.proofload.jmeter.element.gui;
