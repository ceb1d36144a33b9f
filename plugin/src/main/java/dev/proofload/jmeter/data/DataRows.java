package dev.proofload.jmeter.data;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserSeed;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.engine.event.LoopIterationListener;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.util.JMeterStopThreadException;
import org.jspecify.annotations.Nullable;

/** Gives its user a row of a CSV file at the start of each loop of the controller that holds it. */
public final class DataRows extends FormConfig implements LoopIterationListener {
    private enum Order {
        SEQUENTIAL,
        RANDOM,
        ONCE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final Field<String> CSV = Field.of(
                    "csv",
                    "CSV file",
                    "A file with a header row, relative to the plan.",
                    "",
                    Parsers.required("a CSV file"))
            .editedAs(Field.Editor.FILE);
    private static final Field<Order> ORDER = Field.choice(
            "order",
            "Order",
            "sequential starts again after the last row. once gives each row to one user of one engine, and ends the users when none is left.",
            Order.SEQUENTIAL,
            List.of(Order.values()));
    public static final Form FORM = Form.of(
            "Proofload Data Rows",
            "Gives each loop a row of a CSV file, with each column as a variable. Inside a controller, each of its passes takes a row.",
            CSV,
            ORDER,
            CommonParameters.SEED);

    private static final long serialVersionUID = 1L;

    private transient @Nullable Supplier<Supplier<Map<String, String>>> rows;

    /** The set-up and tear-down groups that hold an element, by name. They take no row from one that is the whole plan's. */
    private record Holders(Set<String> groups) {}

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        RunningPlan plan = RunningPlan.current();
        run.resource(UsedVariables.class, "", () -> UsedVariables.in(plan));
        plan.groupsOf(List.of(this))
                .forEach(group -> holders(run).add(StartValues.raw(group.getProperty(TestElement.NAME))));
        if (StartValues.areKnown(this, CSV)) {
            file(run, fields().get(CSV));
        }
    }

    @Override
    public void iterationStart(LoopIterationEvent event) {
        Run run = CurrentRun.current();
        AbstractThreadGroup group = getThreadContext().getThreadGroup();
        if ((group instanceof SetupThreadGroup || group instanceof PostThreadGroup)
                && !holders(run).contains(StartValues.raw(group.getProperty(TestElement.NAME)))) {
            return;
        }
        if (rows == null) {
            rows = fields().derive(fields -> rowsOfUser(run, fields));
        }
        try {
            rows.get().get().forEach(getThreadContext().getVariables()::put);
        } catch (BadInputException e) {
            run.refuse(e);
            throw new JMeterStopThreadException(e.getMessage());
        }
    }

    private Supplier<Map<String, String>> rowsOfUser(Run run, Settings fields) {
        String name = fields.get(CSV);
        DataFile file = file(run, name);
        return switch (fields.get(ORDER)) {
            case SEQUENTIAL -> file::next;
            case ONCE ->
                () -> file.unused()
                        .orElseThrow(() -> new JMeterStopThreadException("Each row of " + name + " has been used"));
            case RANDOM -> {
                long seed = fields.get(CommonParameters.SEED) * 31
                        + FilenameUtils.getName(name).hashCode();
                SplittableRandom random = new SplittableRandom(UserSeed.of(run, seed)).split();
                yield () -> file.any(random);
            }
        };
    }

    private DataFile file(Run run, String name) {
        return FieldValues.at(this, CSV, () -> {
            Path path = FieldValues.path(name).toAbsolutePath().normalize();
            UsedVariables used = run.resource(UsedVariables.class, "", () -> UsedVariables.in(RunningPlan.current()));
            return run.resource(
                    DataFile.class,
                    path.toString(),
                    () -> new DataFile(path, FieldValues.encoding(), used, run.share()));
        });
    }

    private Set<String> holders(Run run) {
        return run.resource(
                        Holders.class,
                        StartValues.raw(getProperty(CSV.key())),
                        () -> new Holders(ConcurrentHashMap.newKeySet()))
                .groups();
    }
}
