package dev.proofload.jmeter.internals;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;
import org.jspecify.annotations.Nullable;

/** The whole plan as the engine is about to run it, for checks that span thread groups. Use it in {@code prepare}. */
public final class RunningPlan {
    private final @Nullable StandardJMeterEngine engine;
    private final HashTree tree;

    private RunningPlan(@Nullable StandardJMeterEngine engine, HashTree tree) {
        this.engine = engine;
        this.tree = tree;
    }

    /** The engine that was configured last, until it is stopped. JMeter keeps it to itself. */
    public static Optional<StandardJMeterEngine> engine() {
        return PrivateField.LAST_ENGINE.read(null, StandardJMeterEngine.class);
    }

    /** JMeter shows an element nothing beyond itself until users run, so this reads the engine's own field. */
    public static RunningPlan current() {
        // An earlier element's refusal may have stopped the engine already.
        Optional<StandardJMeterEngine> engine = engine();
        return new RunningPlan(
                engine.orElse(null),
                engine.flatMap(running -> PrivateField.ENGINE_TREE.read(running, HashTree.class))
                        .orElseGet(HashTree::new));
    }

    /** A plan that no engine in this JVM runs. */
    public static RunningPlan of(HashTree tree) {
        return new RunningPlan(null, tree);
    }

    /** The engine's own tree, which is empty once the engine has been stopped. */
    public HashTree tree() {
        return tree;
    }

    public Optional<StandardJMeterEngine> runBy() {
        return Optional.ofNullable(engine);
    }

    /** Whether thread groups run one after another. */
    public boolean isSerialized() {
        return all(tree, TestPlan.class).anyMatch(TestPlan::isSerialized);
    }

    /** A tree that belongs to no plan once the engine has been stopped. */
    public HashTree childrenOf(TestElement element) {
        return Objects.requireNonNullElseGet(scope(tree, element).getTree(element), HashTree::new);
    }

    /** Adds an element before all others of this level of the tree. */
    public static void addFirst(HashTree level, TestElement element) {
        List<Object> others = List.copyOf(level.list());
        level.add(element);
        others.forEach(other -> level.set(other, level.remove(other)));
    }

    public <T> List<T> all(Class<T> type) {
        return all(tree, type).toList();
    }

    /** The elements of this type that a config element applies to: those under its parent. */
    public <T> List<T> inScopeOf(TestElement config, Class<T> type) {
        return all(scope(tree, config), type).toList();
    }

    /** The config elements of this type that are nearest to a sampler: its children, its siblings, or further out. */
    @SuppressWarnings("ReferenceEquality")
    public <T> List<T> nearestTo(TestElement sampler, Class<T> type) {
        List<T> nearest = List.of();
        HashTree level = scope(tree, sampler).isEmpty() ? new HashTree() : tree;
        for (boolean reached = false; !level.isEmpty(); ) {
            List<T> here = level.list().stream()
                    .filter(type::isInstance)
                    .map(type::cast)
                    .toList();
            nearest = here.isEmpty() ? nearest : here;
            HashTree next = new HashTree();
            for (Object child : reached ? List.of() : level.list()) {
                if (child == sampler || !scope(level.getTree(child), sampler).isEmpty()) {
                    next = level.getTree(child);
                    reached = child == sampler;
                }
            }
            level = next;
        }
        return nearest;
    }

    /** The thread groups that hold any of these elements. */
    public List<AbstractThreadGroup> groupsOf(List<?> elements) {
        SearchByClass<AbstractThreadGroup> groups = new SearchByClass<>(AbstractThreadGroup.class);
        tree.traverse(groups);
        return groups.getSearchResults().stream()
                .filter(group -> elements.stream()
                        .anyMatch(element ->
                                !scope(groups.getSubTree(group), element).isEmpty()))
                .toList();
    }

    /** The most users of these groups that can be live together; setUp, main and tearDown groups take turns. */
    public int liveUsers(Collection<AbstractThreadGroup> groups) {
        boolean oneAtATime = isSerialized();
        Map<Integer, Integer> byPhase = new HashMap<>();
        for (AbstractThreadGroup group : groups) {
            int phase = group instanceof SetupThreadGroup ? 0 : group instanceof PostThreadGroup ? 2 : 1;
            byPhase.merge(phase, group.getNumThreads(), oneAtATime ? Math::max : Integer::sum);
        }
        return byPhase.values().stream().max(Integer::compare).orElse(0);
    }

    private static <T> Stream<T> all(HashTree tree, Class<T> type) {
        SearchByClass<T> search = new SearchByClass<>(type);
        tree.traverse(search);
        return search.getSearchResults().stream();
    }

    /** The element with its siblings, or an empty tree. Elements with equal settings are equal, hence the identity. */
    @SuppressWarnings("ReferenceEquality")
    private static HashTree scope(HashTree within, Object element) {
        for (Object child : within.list()) {
            HashTree found = child == element ? within : scope(within.getTree(child), element);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return new HashTree();
    }
}
