package dev.proofload.load.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.SharedProperties;
import java.util.IdentityHashMap;
import org.apache.jmeter.config.ConfigElement;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.ListedHashTree;
import org.apache.jorphan.collections.SearchByClass;

/**
 * Makes each user's copy of a thread group, which is most of a thinking user's memory. Copies share what they can, and
 * lack what a run never reads. Safe for any thread.
 */
final class UserPlan {
    private final HashTree group;
    private final IdentityHashMap<Object, SharedProperties> shared = new IdentityHashMap<>();

    UserPlan(HashTree group) {
        this.group = group;
        SearchByClass<FormSampler> samplers = new SearchByClass<>(FormSampler.class);
        group.traverse(samplers);
        for (FormSampler sampler : samplers.getSearchResults()) {
            SharedProperties.of(sampler).ifPresent(properties -> shared.put(sampler, properties));
        }
    }

    ListedHashTree newCopy() {
        return copy(group, new ListedHashTree());
    }

    private ListedHashTree copy(HashTree tree, ListedHashTree noChildren) {
        if (tree.isEmpty()) {
            return noChildren;
        }
        ListedHashTree copy = new ListedHashTree();
        for (Object node : tree.list()) {
            copy.set(copyOf(node), copy(tree.getTree(node), noChildren));
        }
        return copy;
    }

    private Object copyOf(Object node) {
        if (!(node instanceof TestElement element) || node instanceof NoThreadClone) {
            return node;
        }
        SharedProperties properties = shared.get(node);
        if (properties != null) {
            return properties.newCopy();
        }
        TestElement copy = (TestElement) element.clone();
        if (needsNoClassNames(copy)) {
            copy.removeProperty(TestElement.GUI_CLASS);
            copy.removeProperty(TestElement.TEST_CLASS);
        }
        return copy;
    }

    /** Samplers choose config elements by their panels, and another plugin's element may go by its own. */
    private static boolean needsNoClassNames(TestElement element) {
        String type = element.getClass().getName();
        return !(element instanceof ConfigElement)
                && (type.startsWith("dev.proofload.") || type.startsWith("org.apache.jmeter.control."));
    }
}
