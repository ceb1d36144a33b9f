package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StateTreeTest {
    @Property(seed = "1")
    void childrenFollowTheSplicesAndDetachedNodesAreReleased(@ForAll long seed) {
        Random random = new Random(seed);
        StateTree tree = new StateTree();
        List<Integer> expected = new ArrayList<>();
        for (int id = 2; id < 40; id++) {
            int index = random.nextInt(expected.size() + 1);
            List<Integer> removed = expected.subList(index, Math.min(expected.size(), index + random.nextInt(3)));
            ArrayNode changes = Replies.array().add(splice(1, index, id).put("remove", removed.size()));
            removed.forEach(gone -> changes.addObject().put("type", "detach").put("node", gone));
            removed.clear();
            expected.add(index, id);
            tree.apply(Replies.object().set("changes", changes));
        }

        assertThat(tree.root().children()).extracting(Node::id).isEqualTo(expected);
        assertThat(tree.size()).isEqualTo(expected.size() + 1);
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        StateTree tree = new StateTree();
        ArrayNode changes = Replies.array();
        for (int id = 1; id <= StateTree.MAX_DEPTH; id++) {
            changes.add(splice(id, 0, id + 1));
        }
        tree.apply(Replies.object().set("changes", changes));
        ArrayNode oneMore = Replies.array().add(splice(StateTree.MAX_DEPTH + 1, 0, 9999));

        assertThatThrownBy(() -> tree.apply(Replies.object().set("changes", oneMore)))
                .hasMessageContaining("500 levels");
    }

    @Test
    void parentAndChildCanSwapPlacesInAnyOrderOfChanges() {
        StateTree tree = new StateTree();
        tree.apply(Replies.object()
                .set("changes", Replies.array().add(splice(1, 0, 2)).add(splice(2, 0, 3))));
        tree.apply(Replies.object()
                .set(
                        "changes",
                        Replies.array()
                                .add(splice(3, 0, 2))
                                .add(splice(1, 0, 3))
                                .add(splice(1, 0, 3))));
        assertThat(tree.root().descendants(node -> true)).extracting(Node::id).containsExactly(3, 2);
    }

    @Property(seed = "2", tries = 100)
    void valuesFollowThePutsAndRemovesOfTheirOwnUser(@ForAll long seed) {
        Random random = new Random(seed);
        List<StateTree> users = List.of(new StateTree(), new StateTree());
        List<Map<String, String>> expected = List.of(new HashMap<>(), new HashMap<>());
        for (int round = 0; round < 200; round++) {
            int user = random.nextInt(2);
            String key = "key" + random.nextInt(80);
            // Long values with one key meet in the cache that users share.
            String value = "x".repeat(random.nextInt(2) * 300) + random.nextInt(3);
            boolean put = random.nextInt(4) > 0;
            ObjectNode change =
                    Replies.object().put("type", put ? "put" : "remove").put("node", 1);
            change.put("feat", Node.PROPERTIES).put("key", key).put("value", value);
            users.get(user)
                    .apply(Replies.object().set("changes", Replies.array().add(change)));
            expected.get(user).put(key, put ? value : "");
        }

        for (int user = 0; user < 2; user++) {
            Node root = users.get(user).root();
            expected.get(user)
                    .forEach((key, value) -> assertThat(root.setting(key)).isEqualTo(value));
        }
    }

    private static ObjectNode splice(int parent, int index, int child) {
        ObjectNode change =
                Replies.object().put("type", "splice").put("node", parent).put("feat", Node.CHILDREN);
        change.put("index", index).putArray("addNodes").add(child);
        return change;
    }
}
