/** Text, pairs and JSON that are parsed with their variables still in place, so that a variable's value stays text. */
package dev.proofload.settings.template;
