package dev.proofload.maven;

import dev.proofload.cli.maven.MavenBuild;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints the verdict of each plan that this build ran, and fails it on any verdict but pass, and on none. */
@Mojo(name = "judge", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class JudgeMojo extends BuildMojo {
    @Override
    void execute(MavenBuild build) throws IOException, MojoFailureException {
        try (build) {
            Optional<String> failure = build.judge(System.out);
            if (failure.isPresent()) {
                throw new MojoFailureException(failure.get());
            }
        }
    }
}
