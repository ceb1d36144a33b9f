package dev.proofload.cli;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.run.ParameterNames;
import dev.proofload.cli.run.Plans;
import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PlanParameter;
import dev.proofload.process.Home;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "plans", description = "Lists the shipped plans, or one plan's parameters with their defaults.")
final class PlansCommand implements Runnable {
    @Parameters(
            paramLabel = "PLAN",
            arity = "0..1",
            description = "A shipped plan's name, or the path of any .yaml or .jmx.")
    @Nullable
    String plan;

    @Override
    public void run() {
        Plans plans = new Plans(Home.current());
        DemoCatalog catalog = DemoCatalog.of(plans.home());
        if (plan == null) {
            list(plans, catalog);
            return;
        }
        PlanFile file = plans.find(plan);
        System.out.println(file.name() + " (" + file.path() + ")");
        file.description().lines().forEach(System.out::println);
        System.out.println();
        System.out.print(parameters(file));
        if (plans.isShipped(file)) {
            catalog.plan(file.name()).ifPresent(entry -> describeDemo(entry, catalog));
        }
        System.out.println();
        System.out.println("Set one with -Jname=value, in a file given with -q, or as PROOFLOAD_NAME_IN_CAPITALS.");
    }

    private static void list(Plans plans, DemoCatalog catalog) {
        Columns table = new Columns("Plan", "Demo", "What it does");
        for (String name : plans.names()) {
            String firstSentence = plans.find(name).description().replaceFirst("(?s)(?<=\\.)\\s.*|\\R.*", "");
            table.add(name, catalog.plan(name).map(DemoCatalog.PlanEntry::demo).orElse(""), firstSentence);
        }
        System.out.print(table);
        System.out.println();
        System.out.println("`proofload plans PLAN` lists a plan's parameters.");
    }

    private static Columns parameters(PlanFile file) {
        Map<String, PlanParameter> all = new LinkedHashMap<>();
        file.parameters().forEach(parameter -> all.put(parameter.name(), parameter));
        for (Field<?> common : ParameterNames.commonTo(file)) {
            all.merge(
                    common.parameter(),
                    new PlanParameter(common.parameter(), common.defaultText(), common.help()),
                    (own, general) -> own.description().isBlank()
                            ? new PlanParameter(own.name(), own.defaultValue(), general.description())
                            : own);
        }
        for (Field<?> http : ParameterNames.ofHttpIn(file)) {
            all.putIfAbsent(http.parameter(), new PlanParameter(http.parameter(), http.missingText(), http.help()));
        }
        Secrets secrets = new Secrets();
        List<String> required = file.requiredParameters();
        Columns table = new Columns("Parameter", "Default", "Meaning");
        all.forEach((name, each) -> table.add(
                name,
                required.contains(name) ? "(must be given)" : secrets.mask(name, each.defaultValue()),
                each.description()));
        return table;
    }

    private static void describeDemo(DemoCatalog.PlanEntry entry, DemoCatalog catalog) {
        System.out.printf(
                "%nGiven no %s, it starts the %s demo.%n%n", String.join(" or ", entry.address()), entry.demo());
        Columns table = new Columns("Demo setting", "Default", "Meaning");
        catalog.demo(entry.demo()).settings().forEach((name, setting) -> {
            String choices = setting.choices().isEmpty() ? "" : ": " + String.join(", ", setting.choices());
            table.add(name, entry.settings().getOrDefault(name, setting.value()), setting.description() + choices);
        });
        System.out.print(table);
    }
}
