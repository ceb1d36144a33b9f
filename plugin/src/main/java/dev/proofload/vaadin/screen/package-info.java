/** The state tree as a person sees it, and the locators that find things on it. */
package dev.proofload.vaadin.screen;
