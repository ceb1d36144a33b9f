package dev.proofload.plan.yaml;

import dev.proofload.settings.Expressions;
import org.apache.commons.lang3.StringUtils;

/** The label of a step that was given no name. */
final class UsualName {
    private static final int LONGEST = 80;

    private UsualName() {}

    /** A variable stands by its name, since its values would each make a label. */
    static String of(String action, String subject) {
        String line =
                Expressions.unevaluated(subject.strip().lines().findFirst().orElse(""));
        return StringUtils.abbreviate((action + " " + line).strip(), LONGEST);
    }
}
