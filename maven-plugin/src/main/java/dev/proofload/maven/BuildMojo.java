package dev.proofload.maven;

import dev.proofload.cli.maven.MavenBuild;
import dev.proofload.settings.BadInputException;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that takes part in a project's one {@link MavenBuild}. Maven fills the fields. */
@SuppressWarnings("NullAway.Init")
abstract class BuildMojo extends AbstractMojo {
    /** Skips the goal. By default it is skipped with the tests, as jmeter-maven-plugin's goals are. */
    @Parameter(defaultValue = "${skipTests}")
    private boolean skip;

    /** The folder under which each run gets its own, beside an index of this build's runs. */
    @Parameter(defaultValue = "${project.build.directory}/proofload")
    private File resultsDirectory;

    @Parameter(defaultValue = "${project.build.directory}", readonly = true)
    private File target;

    @Parameter(defaultValue = "${session.userProperties}", readonly = true)
    private Properties userProperties;

    abstract void execute(MavenBuild build) throws IOException, MojoFailureException;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped.");
            return;
        }
        MavenBuild build = build();
        try {
            execute(build);
        } catch (BadInputException e) {
            build.close();
            throw new MojoFailureException(e.getMessage());
        } catch (IOException e) {
            build.close();
            throw new MojoExecutionException(e.toString(), e);
        }
    }

    @SuppressWarnings("unchecked") // Maven's map has no types.
    private MavenBuild build() {
        Map<String, Object> sharedByGoals = getPluginContext();
        Map<String, String> given = new TreeMap<>();
        userProperties.forEach((name, value) -> given.put(name.toString(), value.toString()));
        return (MavenBuild) sharedByGoals.computeIfAbsent(
                "build", key -> new MavenBuild(target.toPath(), resultsDirectory.toPath(), given));
    }
}
