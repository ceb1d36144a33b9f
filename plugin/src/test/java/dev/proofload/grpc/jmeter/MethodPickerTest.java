package dev.proofload.grpc.jmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.grpc.NotesServer;
import dev.proofload.jmeter.element.gui.FormPanel;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.awt.Component;
import java.awt.Container;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MethodPickerTest {
    private final FormPanel fields =
            find(new GrpcCallGui(), FormPanel.class).findFirst().orElseThrow();

    @BeforeAll
    static void boot() {
        Engine.boot();
    }

    private static <T> Stream<T> find(Component within, Class<T> type) {
        Stream<T> below = within instanceof Container container
                ? Stream.of(container.getComponents()).flatMap(child -> find(child, type))
                : Stream.empty();
        return Stream.concat(Stream.of(within).filter(type::isInstance).map(type::cast), below);
    }

    private JComboBox<?> shownWith(String method) throws Exception {
        GrpcConnection connection = Plans.element(new GrpcConnection(), "Server", "schema=${proto}");
        EditedPlan plan = new EditedPlan(connection, Map.of("proto", "${__P(notGiven," + NotesServer.PROTO + ")}"));
        SwingUtilities.invokeAndWait(() -> {
            MethodPicker picker = new MethodPicker(fields, () -> Optional.of(plan));
            fields.setText(CallFields.METHOD, method);
            picker.elementShown();
        });
        JComboBox<?> methods = find(fields, JComboBox.class).findFirst().orElseThrow();
        await().atMost(Duration.ofMinutes(1)).until(() -> methods.getItemCount() == 4);
        return methods;
    }

    private String requestOnceSettled() throws Exception {
        SwingUtilities.invokeAndWait(() -> {});
        SwingUtilities.invokeAndWait(() -> {});
        return fields.text(CallFields.REQUEST);
    }

    @Test
    void pickingAMethodWritesItsSkeleton() throws Exception {
        JComboBox<?> methods = shownWith("");
        SwingUtilities.invokeAndWait(() -> methods.setSelectedItem("test.Notes/Echo"));
        assertThat(requestOnceSettled())
                .isEqualTo(NotesServer.SCHEMA.method("test.Notes/Echo").skeleton());
    }

    @Test
    void pickingAMethodKeepsATypedRequest() throws Exception {
        JComboBox<?> methods = shownWith("");
        SwingUtilities.invokeAndWait(() -> {
            fields.setText(CallFields.REQUEST, "{}");
            methods.setSelectedItem("test.Notes/Echo");
        });
        assertThat(requestOnceSettled()).isEqualTo("{}");
    }

    @Test
    void lookingAtASamplerWritesNothing() throws Exception {
        shownWith("test.Notes/Echo");
        assertThat(requestOnceSettled()).isEmpty();
    }
}
