package dev.proofload.plan;

/** A property that a plan reads. The default and the description may be empty. */
public record PlanParameter(String name, String defaultValue, String description) {}
