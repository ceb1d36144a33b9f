package dev.proofload.maven;

import dev.proofload.cli.maven.MavenBuild;
import dev.proofload.process.Home;
import java.io.File;
import java.util.Properties;
import java.util.Set;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * For Proofload's own build: runs the shipped plans, or the one in -Dplan, and starts the demos of those that it leaves to
 * jmeter-maven-plugin. The project's property skipJMeterPlugin then tells whether it left none.
 */
@Mojo(name = "shipped-plans", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class ShippedPlansMojo extends BuildMojo {
    private static final String NONE_LEFT = "skipJMeterPlugin";

    /** The assembled JMeter home. */
    @Parameter(required = true)
    private File home;

    /** The folder of the shipped plans. */
    @Parameter(required = true)
    private File plans;

    /** The names of the plans that jmeter-maven-plugin runs. */
    @Parameter(required = true)
    private Set<String> forJMeterPlugin;

    @Parameter(defaultValue = "${project.properties}", readonly = true)
    private Properties projectProperties;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        projectProperties.setProperty(NONE_LEFT, "true");
        super.execute();
    }

    @Override
    void execute(MavenBuild build) {
        boolean left = build.runShipped(new Home(home.toPath(), plans.toPath()), forJMeterPlugin);
        projectProperties.setProperty(NONE_LEFT, String.valueOf(!left));
    }
}
