package dev.proofload.maven;

import dev.proofload.cli.maven.MavenBuild;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Makes the JMeter that jmeter-maven-plugin has configured ready for Proofload: each plan gets a folder for its results and
 * every -D as a parameter, and JMeter gets jmeter-prometheus-plugin and a Groovy that runs on Java 25.
 */
@Mojo(name = "prepare", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class PrepareMojo extends BuildMojo {
    @Parameter(defaultValue = "${session.executionRootDirectory}", readonly = true)
    private File workingFolder;

    @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
    private List<Artifact> libraries;

    /** Where the YAML plans are. Set it when you set jmeter-maven-plugin's parameter of the same name. */
    @Parameter(defaultValue = "${project.basedir}/src/test/jmeter")
    private File testFilesDirectory;

    @Override
    void execute(MavenBuild build) throws IOException {
        build.prepare(
                workingFolder.toPath(),
                libraries.stream().map(library -> library.getFile().toPath()).toList());
        build.addYamlPlans(testFilesDirectory.toPath());
    }
}
