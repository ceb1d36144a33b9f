package dev.proofload.cli.maven;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.cli.launch.MavenFiles;
import dev.proofload.fork.JMeterInstall;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JMeter that jmeter-maven-plugin's {@code configure} goal has put together, as its {@code config.json} describes it.
 *
 * @param plansRun how many plans the last {@code jmeter} goal ran in it
 */
record JMeterPluginHome(Path root, int plansRun) {
    /** A Groovy module with its minor version, and the patch. */
    private static final Pattern GROOVY_JAR = Pattern.compile("(groovy.*-\\d+\\.\\d+\\.)(\\d+)\\.jar");

    static List<JMeterPluginHome> listedIn(Path config) throws IOException {
        List<JMeterPluginHome> homes = new ArrayList<>();
        if (Files.exists(config)) {
            for (JsonNode each : new ObjectMapper().readTree(config.toFile()).path("configurations")) {
                homes.add(new JMeterPluginHome(
                        Path.of(each.path("jmeterDirectoryPath").asText()),
                        each.path("resultFilesLocations").size()));
            }
        }
        return homes;
    }

    /** The file also lists the homes of earlier builds. */
    boolean isUnused() {
        return plansRun == 0 && Files.isDirectory(root);
    }

    /** @param libraries among them Groovy's modules and jmeter-prometheus-plugin, as Proofload's own home has them */
    void prepare(MavenFiles mavenFiles, List<Path> libraries) throws IOException {
        JMeterInstall install = checked();
        for (Path jar : libraries) {
            if (jar.getFileName().toString().startsWith("jmeter-prometheus-plugin") && !install.hasPrometheusPlugin()) {
                Files.copy(jar, install.extensions().resolve(jar.getFileName()));
            }
            replaceOlderGroovy(jar);
        }
        // The project's own properties move into the first file, so that the build's can be the second.
        Properties properties = install.properties();
        properties.setProperty("user.properties", mavenFiles.userProperties().toString());
        properties.setProperty(MavenFiles.PROPERTY, mavenFiles.folder().toString());
        // JMeter's shutdown port listens on every interface and asks for no password.
        properties.putIfAbsent("jmeterengine.nongui.port", "0");
        try (OutputStream out = Files.newOutputStream(root.resolve("bin/jmeter.properties"))) {
            properties.store(out, null);
        }
    }

    private JMeterInstall checked() {
        JMeterInstall install;
        try {
            install = JMeterInstall.checked(root);
        } catch (BadInputException e) {
            throw new BadInputException(
                    e.getMessage() + " Give jmeter-maven-plugin <jmeterVersion>5.6.3</jmeterVersion>.", e);
        }
        if (install.installedPlugins().isEmpty()) {
            throw new BadInputException("The JMeter of jmeter-maven-plugin lacks Proofload. Give it <jmeterExtensions>"
                    + "<artifact>dev.proofload:proofload-plugin:" + CurrentRun.version()
                    + "</artifact></jmeterExtensions>.");
        }
        return install;
    }

    /** JMeter's own Groovy cannot read the classes of Java 25. One that the project chose from another line stays. */
    private void replaceOlderGroovy(Path jar) throws IOException {
        Matcher ours = GROOVY_JAR.matcher(jar.getFileName().toString());
        if (!ours.matches()) {
            return;
        }
        for (Path present : Home.filesIn(root.resolve("lib"), ".jar")) {
            Matcher theirs = GROOVY_JAR.matcher(present.getFileName().toString());
            if (theirs.matches()
                    && theirs.group(1).equals(ours.group(1))
                    && Integer.parseInt(theirs.group(2)) < Integer.parseInt(ours.group(2))) {
                Files.copy(jar, present.resolveSibling(jar.getFileName()));
                Files.delete(present);
            }
        }
    }
}
