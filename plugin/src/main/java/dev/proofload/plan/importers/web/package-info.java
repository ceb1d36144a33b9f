/** Turns a recording of any web app into a journey, with the values that pass from replies to requests. */
package dev.proofload.plan.importers.web;
