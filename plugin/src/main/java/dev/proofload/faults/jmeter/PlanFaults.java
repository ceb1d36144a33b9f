package dev.proofload.faults.jmeter;

import dev.proofload.faults.FaultEffects;
import dev.proofload.faults.FaultLog;
import dev.proofload.faults.FaultRunner;
import dev.proofload.faults.FaultSchedule;
import dev.proofload.faults.FaultShell;
import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.network.FaultReach;
import dev.proofload.jmeter.watch.PlansItsLoad;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.Placeholder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.util.JMeterUtils;

/** Gives any judged run the faults of its plan and of its faults file. Engines only follow what their controller does. */
public final class PlanFaults implements RunExtension {
    @Override
    public List<Field<?>> fields() {
        return List.of(FaultsFile.FIELD);
    }

    @Override
    public void prepare(Run run, Settings settings, RunFolder folder) {
        RunningPlan plan = RunningPlan.current();
        read(run, settings, plan).ifPresent(schedule -> {
            if (schedule.faults().stream().anyMatch(fault -> fault.network().isPresent())) {
                FaultReach.prepare(run);
            }
            FaultEffects.follow(run, schedule, UserNetwork.of(run));
            run.engineGroup()
                    .ifPresentOrElse(
                            engines -> run.onEnd(Run.Stage.HEAL, engines::awaitHeal),
                            () -> start(run, schedule, folder));
        });
    }

    @Override
    public void prepareController(Run run, RunningPlan plan) {
        read(run, FieldValues.of(plan.all(VerdictListener.class).get(0)), plan)
                .ifPresent(schedule -> start(run, schedule, RunOutput.of(run).folder()));
    }

    /** For {@code check}: throws for faults that overlap whatever the parameters and the load turn out to be. */
    public static void checkFixed(List<PlanElement> elements) {
        List<WrittenFault> written = elements.stream()
                .filter(element -> element.isEnabled() && element.type().equals(ScheduledFault.class.getName()))
                .map(WrittenFault::of)
                .toList();
        FaultSchedule unused = new FaultSchedule(IntStream.range(0, written.size())
                .filter(index -> written.get(index).isFixed())
                .mapToObj(index -> written.get(index)
                        .read(index + 1, placeholder -> "", new Secrets(), Optional.of(Duration.ZERO)))
                .toList());
    }

    private static void start(Run run, FaultSchedule schedule, RunFolder folder) {
        FaultShell shell = new FaultShell(
                workingFolder(), run.resource(FaultLog.class, "", () -> new FaultLog(folder.path(), run)));
        schedule.faults().forEach(shell::checkSyntax);
        System.out.print(schedule.describe());
        FaultRunner.start(run, schedule, shell);
    }

    private static Optional<FaultSchedule> read(Run run, Settings settings, RunningPlan plan) {
        List<WrittenFault> written = new ArrayList<>();
        plan.all(ScheduledFault.class).forEach(element -> written.add(WrittenFault.of(element)));
        String file = settings.get(FaultsFile.FIELD).strip();
        if (!file.isEmpty()) {
            FaultsFile.read(workingFolder(), file).forEach(element -> written.add(WrittenFault.of(element)));
            run.describe(FaultsFile.FIELD.parameter(), file);
        }
        if (written.isEmpty()) {
            return Optional.empty();
        }
        if (plan.all(PlansItsLoad.class).stream().anyMatch(PlansItsLoad::searches)) {
            throw new BadInputException(
                    "The shape breakpoint takes no faults, since it would take their errors for the system's limit. Use another shape.");
        }
        Duration warmUp = settings.get(CommonParameters.WARM_UP);
        Optional<Duration> load =
                LoadLength.of(plan).map(whole -> whole.compareTo(warmUp) > 0 ? whole.minus(warmUp) : Duration.ZERO);
        // A smoke run is cut short, and tries only what comes due within it.
        Optional<Duration> repeatWithin = run.isSmoke() ? load.or(() -> Optional.of(Duration.ZERO)) : load;
        FaultSchedule schedule = new FaultSchedule(IntStream.range(0, written.size())
                .mapToObj(index -> written.get(index).read(index + 1, PlanFaults::valueOf, run.secrets(), repeatWithin))
                .toList());
        load.filter(known -> !run.isSmoke()).ifPresent(schedule::requireWithin);
        return Optional.of(schedule);
    }

    /** A faults file stands beside any plan, so it may name a parameter that the plan knows nothing of. */
    private static String valueOf(Placeholder placeholder) {
        String name = placeholder.expression();
        if (placeholder.isFunction()) {
            String call = Expressions.variable(name);
            String value = new CompoundVariable(call).execute();
            UndefinedVariables.refuse(call, value);
            return value;
        }
        return Optional.ofNullable(
                        JMeterContextService.getContext().getVariables().get(name))
                .or(() -> Optional.ofNullable(JMeterUtils.getProperty(name)))
                .orElseThrow(() -> new BadInputException(Expressions.variable(name) + " is not defined. Give it with -J"
                        + name + "=VALUE. For a variable of the shell, write $NAME or \\" + Expressions.variable(name)
                        + "."));
    }

    private static Path workingFolder() {
        return Path.of(JMeterUtils.getPropDefault(RunOutput.WORKING_FOLDER, ""));
    }
}
