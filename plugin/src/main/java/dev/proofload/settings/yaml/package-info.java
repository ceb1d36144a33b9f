/** YAML as text, maps and lists that know their place in a file. It gives no value a type, and makes no object. */
package dev.proofload.settings.yaml;
