package dev.proofload.gallery;

import com.vaadin.flow.server.VaadinRequest;
import com.vaadin.flow.server.VaadinServiceInitListener;
import com.vaadin.flow.shared.communication.PushMode;
import com.vaadin.flow.shared.ui.Transport;
import java.security.Principal;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Every stock Vaadin component, with listeners that write what they saw to a {@link Journal}. For tests only. */
@SpringBootApplication(proxyBeanMethods = false)
public class GalleryApplication {
    public static void main(String[] args) {
        SpringApplication.run(GalleryApplication.class, args);
    }

    /** An account named like {@code ann.long-polling} has its own transport, so that one server can show all. */
    @Bean
    VaadinServiceInitListener pageSetUp(@Value("${gallery.push:off}") String usualPush) {
        return service -> service.getSource().addUIInitListener(page -> {
            Principal principal = VaadinRequest.getCurrent().getUserPrincipal();
            String user = principal == null ? "anonymous" : principal.getName();
            Journal.assign(page.getUI(), user);
            String push = user.contains(".") ? user.substring(user.lastIndexOf('.') + 1) : usualPush;
            if (!push.equals("off")) {
                page.getUI().getPushConfiguration().setPushMode(PushMode.AUTOMATIC);
                page.getUI().getPushConfiguration().setTransport(Transport.getByIdentifier(push));
            }
        });
    }
}
