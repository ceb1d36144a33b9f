package dev.proofload.plan.importers.web;

/**
 * What a step sent and got when the new plan ran.
 *
 * @param failure why the step failed, or empty text
 * @param cookies the request's {@code Cookie} header
 */
public record ReplayedStep(String name, String failure, String cookies, String type, String body) {}
