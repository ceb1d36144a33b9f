/** The thread group and the elements that plans store under this package's name. */
package dev.proofload.load.jmeter;
