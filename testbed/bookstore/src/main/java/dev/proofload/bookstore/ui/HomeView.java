package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.html.Image;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.server.streams.DownloadHandler;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.Product;
import dev.proofload.bookstore.data.Shop;
import jakarta.annotation.security.PermitAll;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.springframework.web.util.HtmlUtils;

@Route(value = "", layout = MainLayout.class)
@PageTitle("Home")
@PermitAll
public final class HomeView extends VerticalLayout {
    private static final long serialVersionUID = 1L;

    private static final int COVERS = 6;

    HomeView(Shop shop, Settings settings) {
        HorizontalLayout shelf = new HorizontalLayout();
        shelf.setWrap(true);
        shop.products("", 0, COVERS).forEach(product -> shelf.add(new Image(cover(product), product.title())));
        ExtraControls.addTo(this, settings);
        add(new H2("New arrivals"), shelf);
    }

    /** Drawn on request, so that each image is a call into the application, as a cover from a database would be. */
    private static DownloadHandler cover(Product product) {
        return download -> {
            String svg =
                    String.format(Locale.ROOT, """
            <svg xmlns="http://www.w3.org/2000/svg" width="150" height="220">
              <rect width="150" height="220" fill="hsl(%d, 45%%, 35%%)"/>
              <text x="75" y="80" fill="white" font-family="serif" font-size="14" text-anchor="middle">%s</text>
            </svg>
            """, product.id() * 47 % 360, HtmlUtils.htmlEscape(product.title()));
            download.setContentType("image/svg+xml");
            download.getOutputStream().write(svg.getBytes(StandardCharsets.UTF_8));
        };
    }
}
