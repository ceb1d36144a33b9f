package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.screen.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a file to an upload component. */
final class Uploads {
    private static final Pattern GENERATED = Pattern.compile("(?i)(.*\\S)\\s+(\\d{1,9}) ?(B|KB|MB)");
    private static final String STILL_UPLOADING = "element.files.some(file => file.uploading)";

    private Uploads() {}

    /** {@code file} is a path, or a name and a size. */
    static void upload(Tab tab, Node target, String file, Path folder) {
        Node upload = target.closest(Kind.UPLOAD::includes);
        if (upload == null || upload.attribute("target").isEmpty()) {
            throw Clicks.wrongTarget(target, "takes no files");
        }
        Matcher generated = GENERATED.matcher(file.strip());
        Path path = folder.resolve(generated.matches() ? "" : file.strip());
        String name = generated.matches() ? generated.group(1) : String.valueOf(path.getFileName());
        byte[] content = generated.matches() ? generate(generated) : read(path);
        long allowed = upload.property("maxFileSize").asLong();
        if (allowed > 0 && content.length > allowed) {
            throw Clicks.wrongTarget(upload, "takes at most " + allowed + " bytes, not " + content.length);
        }
        tab.ui().fire(upload, "upload-start");
        tab.settle();
        boolean multipart =
                !tab.ui().isVaadin25() || upload.attribute("upload-format").equals("multipart");
        tab.transfers().upload(upload.attribute("target"), name, content, multipart);
        ObjectNode finished = Replies.object().put(STILL_UPLOADING, false);
        finished.putArray("element.files").addObject().put("name", name).put("uploading", false);
        finished.retain(tab.ui().tree().listener(upload, "upload-success").properties().stream()
                .map(Map.Entry::getKey)
                .toList());
        tab.ui().fire(upload, "upload-success", finished);
    }

    /** The same bytes each time, which do not compress. */
    private static byte[] generate(Matcher file) {
        int shift = 10 * List.of("B", "KB", "MB").indexOf(file.group(3).toUpperCase(Locale.ROOT));
        byte[] content = new byte[withinLimit(file.group(1), Long.parseLong(file.group(2)) << shift)];
        new SplittableRandom(content.length).nextBytes(content);
        return content;
    }

    private static byte[] read(Path path) {
        try {
            withinLimit(path.toString(), Files.size(path));
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new BadInputException(
                    "Cannot read the file to upload, " + path + ". Give a path relative to the plan, or a name and a"
                            + " size such as report.pdf 120KB.",
                    e);
        }
    }

    private static int withinLimit(String name, long size) {
        if (size > Replies.MAX_BYTES) {
            throw new BadInputException(
                    name + " has " + size + " bytes, past an upload's limit of " + (Replies.MAX_BYTES >> 20) + " MiB.");
        }
        return (int) size;
    }
}
