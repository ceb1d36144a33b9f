/** What a browser keeps and knows beside a page: history, storage, its window, and how scripts and their imports are written. */
package dev.proofload.vaadin.browser;
