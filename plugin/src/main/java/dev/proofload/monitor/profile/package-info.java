/** Takes CPU and allocation profiles of a target. */
package dev.proofload.monitor.profile;
