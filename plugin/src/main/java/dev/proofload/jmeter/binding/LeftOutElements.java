package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.jorphan.collections.HashTree;

/**
 * Takes the {@link OptionalPart}s that are not wanted out of the engine's plan. JMeter has listed their elements by then,
 * and still tells them of the start. For the engine's thread.
 */
final class LeftOutElements {
    private final Set<Object> elements = Collections.newSetFromMap(new IdentityHashMap<>());

    private LeftOutElements() {
        prune(RunningPlan.current().tree());
    }

    static LeftOutElements of(Run run) {
        return run.resource(LeftOutElements.class, "", LeftOutElements::new);
    }

    boolean contains(Object element) {
        return elements.contains(element);
    }

    private void prune(HashTree tree) {
        for (Object element : tree.list()) {
            HashTree children = tree.getTree(element);
            if (element instanceof OptionalPart part && !part.isWanted()) {
                remember(children);
                children.clear();
            }
            prune(children);
        }
    }

    private void remember(HashTree tree) {
        for (Object element : tree.list()) {
            elements.add(element);
            remember(tree.getTree(element));
        }
    }
}
