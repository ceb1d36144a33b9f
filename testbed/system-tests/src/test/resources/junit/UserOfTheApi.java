import dev.proofload.junit.Plan;
import dev.proofload.junit.RunResult;
import java.nio.file.Path;

/** Takes a .jmx, a URL, a YAML plan and a folder for that one's results, and prints what the API tells it. */
public class UserOfTheApi {
    public static void main(String[] arguments) {
        Plan plan = Plan.of(Path.of(arguments[0])).parameter("url", arguments[1]);
        try {
            plan.parameter("round", 5).run();
        } catch (IllegalArgumentException refused) {
            System.out.println("refused: " + refused.getMessage().contains("Did you mean \"rounds\"?"));
        }
        RunResult result = plan.parameter("rounds", 5).limit("errors > 0").run();
        System.out.println(
                "result: " + result.verdict() + " " + result.label("Get apple").count() + " "
                        + result.findings().get(0).code());
        RunResult ofYaml = Plan.of(arguments[2])
                .parameter("url", arguments[1])
                .resultsUnder(Path.of(arguments[3]))
                .parameter("proofload.smoke", true)
                .run();
        System.out.println(
                "yaml: " + ofYaml.verdict() + " " + ofYaml.label("Get pear").count());
    }
}
