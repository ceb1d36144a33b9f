package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;

/** One property, attribute, listener or style of a node, or a constant of a page. */
record NodeValue(int feature, String key, JsonNode value) {
    private static final NodeValue[] RECENT = new NodeValue[8192];

    /**
     * Lets all users hold one copy of what the server tells each of them alike. Safe for any thread: a race only loses a
     * copy. A large value takes its slot by its key alone, so that such values cannot fill the cache.
     */
    static NodeValue shared(int feature, String key, JsonNode value) {
        boolean large =
                value.isTextual() ? value.textValue().length() > PackedFields.LONGEST_TEXT : value.isContainerNode();
        int hash = 31 * (31 * feature + key.hashCode()) + (large ? 0 : value.hashCode());
        int slot = (hash ^ (hash >>> 16)) & (RECENT.length - 1);
        NodeValue known = RECENT[slot];
        if (known != null && known.is(feature, key) && known.value.equals(value)) {
            return known;
        }
        NodeValue made = new NodeValue(feature, key.intern(), value);
        RECENT[slot] = made;
        return made;
    }

    boolean is(int otherFeature, String otherKey) {
        return feature == otherFeature && key.equals(otherKey);
    }
}
