package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** A page of the manual that is made from the code. {@code -DupdateDocs=true} rewrites it. */
public final class GeneratedPage {
    private GeneratedPage() {}

    public static void assertHolds(Path file, String page) throws IOException {
        if (Boolean.getBoolean("updateDocs")) {
            Files.writeString(file, page);
        }
        assertThat(file).as("run this test with -DupdateDocs=true").hasContent(page);
    }

    public static String code(String text) {
        return text.isEmpty() ? "" : "`" + StringUtils.normalizeSpace(text).replace("|", "\\|") + "`";
    }

    public static String prose(String text) {
        return StringUtils.normalizeSpace(text).replaceAll("[|*$]|<(?=\\w)", "\\\\$0");
    }
}
