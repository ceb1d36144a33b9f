package dev.proofload.bench.http;

import dev.proofload.bench.Jvm;
import dev.proofload.plan.PlanFormats;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The command of each tool that is compared. Users start at once, keep a connection each, and never pause. */
final class Tools {
    private static final String JAVA = Jvm.current().resolve("bin/java").toString();

    /** Its function makes JMeter search its jars for functions, as any plan with parameters does. */
    private static final String STOCK_PLAN = """
            <jmeterTestPlan version='1.2' properties='5.0'><hashTree>
            <TestPlan guiclass='TestPlanGui' testclass='TestPlan' testname='One request'/><hashTree>
            <ThreadGroup guiclass='ThreadGroupGui' testclass='ThreadGroup' testname='Users'>
            <intProp name='ThreadGroup.num_threads'>1</intProp>
            <elementProp name='ThreadGroup.main_controller' elementType='LoopController'>
            <intProp name='LoopController.loops'>1</intProp>
            <boolProp name='LoopController.continue_forever'>false</boolProp></elementProp>
            </ThreadGroup><hashTree>
            <HTTPSamplerProxy guiclass='HttpTestSampleGui' testclass='HTTPSamplerProxy' testname='Request'>
            <stringProp name='HTTPSampler.path'>${__P(url)}</stringProp>
            <stringProp name='HTTPSampler.method'>GET</stringProp>
            </HTTPSamplerProxy><hashTree/>
            </hashTree></hashTree></hashTree></jmeterTestPlan>""";

    private Tools() {}

    static Command proofload(Target target, int users) {
        return run("http-ramp", users).with("-Jurl=" + target.url(), "-Jexpect=" + Target.TEXT);
    }

    /** Asks for the JSON page in a step with these further lines. The plan's ending says how it is spelt. */
    static Command proofloadForJson(Target target, int users, Path plan, String lines) {
        String yaml = "proofload: 1\nsteps:\n  - get: " + target.url() + "order\n" + lines;
        PlanFormats.write(plan, YamlReader.read(plan.toString(), yaml));
        return run(plan.toString(), users);
    }

    private static Command run(String plan, int users) {
        return Product.proofload("run", plan, "--heap", "1g")
                .with("-JthreadCount=" + users, "-JrampUpPeriod=0", "-Jduration=300")
                .env("JVM_ARGS", "");
    }

    static Command wrk(Target target, int users) {
        return new Command(Programs.need("wrk"), "-t2", "-c" + users, "-d300s", target.url());
    }

    /** With the options that Gatling's own launchers give Java. */
    static Command gatling(Target target, int users) throws IOException {
        Path built = Product.CHECKOUT.resolve("testbed/gatling/target");
        String classPath =
                built.resolve("classes") + File.pathSeparator + Files.readString(built.resolve("classpath.txt"));
        return new Command(JAVA, "-Xmx1g", "-XX:MaxInlineLevel=20", "-XX:MaxTrivialSize=12")
                .with("--add-opens=java.base/java.lang=ALL-UNNAMED")
                .with("-Dgatling.data.enableAnalytics=false")
                .with("-Durl=" + target.url(), "-Dexpect=" + Target.TEXT, "-Dusers=" + users)
                .with("-cp", classPath, "io.gatling.app.Gatling")
                .with("--simulation", "dev.proofload.gatling.OneRequest", "--results-folder", ".", "--no-reports");
    }

    /** One request by a JMeter that has no plugin, with the options that its own launcher gives Java. */
    static Command jmeter(Target target, Path folder) throws IOException {
        Path plan = Files.writeString(folder.resolve("one-request.jmx"), STOCK_PLAN);
        Path jar = Product.stockJMeter(folder.resolve("jmeter")).resolve("bin/ApacheJMeter.jar");
        return new Command(JAVA, "-Xms1g", "-Xmx1g", "-XX:+UseG1GC")
                .with("-jar", jar.toString(), "-n", "-t", plan.toString(), "-l", "results.jtl")
                .with("-Jjmeterengine.nongui.port=0", "-Jurl=" + target.url());
    }
}
