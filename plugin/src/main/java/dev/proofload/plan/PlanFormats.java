package dev.proofload.plan;

import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.yaml.YamlPlanReader;
import dev.proofload.plan.yaml.YamlPlanWriter;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import dev.proofload.settings.yaml.YamlWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.lang3.StringUtils;

/** A plan's file in either spelling, which its ending tells. JMeter only ever sees the {@code .jmx}. */
public final class PlanFormats {
    private PlanFormats() {}

    public static boolean isPlan(Path file) {
        return YamlReader.isYaml(file) || StringUtils.endsWithIgnoreCase(file.toString(), ".jmx");
    }

    /** The text of the {@code .jmx} that the file is, or stands for. */
    public static String jmxOf(Path file) throws IOException {
        return YamlReader.isYaml(file) ? YamlPlanReader.read(file).toJmx() : Encoding.OF_PLANS.read(file);
    }

    public static PlanElement read(Path file) {
        if (YamlReader.isYaml(file)) {
            return YamlPlanReader.read(file);
        }
        try {
            return PlanElement.fromJmx(Encoding.OF_PLANS.read(file));
        } catch (IOException e) {
            throw new BadInputException("Cannot read the plan " + file + ": " + e, e);
        } catch (BadInputException e) {
            throw e.at(file.toString());
        }
    }

    public static void write(Path file, PlanElement plan) {
        write(file, YamlReader.isYaml(file) ? YamlWriter.write(YamlPlanWriter.write(file, plan)) : plan.toJmx());
    }

    /** Writes a plan that was made as YAML, with its comments, once it has been read without complaint. */
    public static void write(Path file, YamlValue document) {
        String yaml = YamlWriter.write(document);
        PlanElement plan = YamlPlanReader.read(file, YamlReader.read(file.toString(), yaml));
        write(file, YamlReader.isYaml(file) ? yaml : plan.toJmx());
    }

    /** Writes the file whole or not at all. */
    public static void write(Path file, String text) {
        try {
            Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Path partial = Files.writeString(folder.resolve("." + file.getFileName() + ".partial"), text);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new BadInputException("Cannot write the plan " + file + ": " + e, e);
        }
    }
}
