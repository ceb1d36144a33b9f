package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.proofload.net.client.Connector;
import dev.proofload.settings.Account;
import dev.proofload.system.harness.Product;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** A user of the gallery, without JMeter. */
final class GalleryUser implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(60);

    final VaadinUser user;
    final LoggedTransport transport;
    private final Gallery gallery;
    private final Account account;

    /** Logged in, and at the route. */
    GalleryUser(Gallery gallery, Account account, String route) {
        this(gallery, account, gallery.address(), LoggedTransport.CLIENT);
        run("open || " + route + "\nlog-in");
    }

    /** With no page open yet. */
    GalleryUser(Gallery gallery, Account account, URI address, Connector client) {
        this.gallery = gallery;
        this.account = account;
        transport = new LoggedTransport(client);
        user = new VaadinUser(transport, new UserSettings(address, true, 1, Product.CHECKOUT), name -> null);
        user.useAccount(account.username(), account.password());
    }

    /** Performs a step for each line, written {@code action | target | value}, and returns what the last yields. */
    String run(String lines) {
        return run(user, lines);
    }

    static String run(VaadinUser user, String lines) {
        String result = "";
        for (String line : lines.lines().toList()) {
            String[] parts = (line + "||").split("\\|", -1);
            result = user.perform(TIMEOUT, new Step(Action.parse(parts[0]), parts[1].strip(), parts[2].strip()));
        }
        return result;
    }

    String fails(FailureKind kind, String line) {
        VaadinFailure failure = catchThrowableOfType(VaadinFailure.class, () -> run(line));
        assertThat(failure).as("the failure of %s", line).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure.reason();
    }

    List<String> journal() {
        return gallery.journal(account.username());
    }

    @Override
    public void close() {
        user.close();
        transport.pushClient().close();
    }
}
