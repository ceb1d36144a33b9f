/** What a controller and its engines tell each other, and the RMI that carries it. */
package dev.proofload.distributed;
