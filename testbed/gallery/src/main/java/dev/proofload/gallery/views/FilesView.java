package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Anchor;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.upload.Upload;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.server.streams.DownloadHandler;
import com.vaadin.flow.server.streams.UploadHandler;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

@Route(value = "files", layout = Frame.class)
@PageTitle("Files")
@PermitAll
public final class FilesView extends VerticalLayout {
    private final String user = Journal.user();

    FilesView() {
        Span received = new Span();
        Upload upload = new Upload(UploadHandler.inMemory((file, bytes) -> {
            CRC32 sum = new CRC32();
            sum.update(bytes);
            Journal.note(
                    user,
                    "upload",
                    file.fileName() + " " + file.contentType() + " " + bytes.length + " " + sum.getValue());
            received.setText("Received " + file.fileName());
        }));
        upload.addAllFinishedListener(finished -> Journal.note("uploads", "finished"));
        Anchor invoice = new Anchor(file("invoice.txt", "Invoice 7"), "");
        invoice.add(new Button("Invoice"));
        Anchor receipt = new Anchor(file("receipt.txt", "Paid in full"), "");
        add(
                upload,
                received,
                new Anchor(file("report.csv", "city,total\nCork,12\n"), "Report"),
                new Anchor(file("empty.txt", ""), "Empty file"),
                invoice,
                receipt,
                new Button("Receipt", click -> receipt.getElement().callJsFunction("click")));
    }

    private DownloadHandler file(String name, String content) {
        return download -> {
            Journal.note(user, "download", name);
            download.setFileName(name);
            download.setContentType("text/plain");
            download.getOutputStream().write(content.getBytes(StandardCharsets.UTF_8));
        };
    }
}
