/** Leads several engines through one run, and merges what they record. */
package dev.proofload.distributed.controller;
