package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.config.gui.ArgumentsPanel;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.gui.LogicControllerGui;
import org.apache.jmeter.control.gui.TestPlanGui;
import org.apache.jmeter.modifiers.UserParameters;
import org.apache.jmeter.modifiers.gui.UserParametersGui;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.gui.CookiePanel;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.ListedHashTree;

/** The whole plan around one or more journeys. JMeter's properties must be loaded. */
public final class RecordedPlan {

    private final List<Journey> journeys;
    private final List<Integer> weights;

    /** With no weights the journeys have equal shares. */
    public RecordedPlan(List<Journey> journeys, List<Integer> weights) {
        this.journeys = journeys;
        this.weights = weights.isEmpty() ? Collections.nCopies(journeys.size(), 1) : weights;
    }

    public HashTree tree(String name) {
        TestPlan plan = Elements.of(new TestPlan(), TestPlanGui.class, name);
        plan.setUserDefinedVariables(Elements.of(new Arguments(), ArgumentsPanel.class, "User Defined Variables"));
        HashTree tree = new ListedHashTree();
        HashTree top = tree.add(plan);
        top.add(parameters());
        top.add(Elements.named(
                "vaadin",
                "App",
                Stream.of("scheme", "host", "port", "contextPath", "usersFile", "username", "password")
                        .flatMap(field -> Stream.of(field, Expressions.variable(field)))
                        .toArray(String[]::new)));
        top.add(newSessionInEachLoop());
        if (!journeys.get(0).language().isEmpty()) {
            top.add(Elements.headers(
                    "Language of the captions",
                    Map.of("Accept-Language", journeys.get(0).language())));
        }
        addJourneys(
                top.add(Elements.named(
                        "load",
                        "Users",
                        "threadCount",
                        "${threadCount}",
                        "rampUpPeriod",
                        "${rampUpPeriod}",
                        AbstractThreadGroup.ON_SAMPLE_ERROR,
                        AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP)),
                false);
        top.add(Elements.named("verdict", "Verdict"));
        return tree;
    }

    /** The same plan as it reads best in YAML: strict, with pauses as steps, and with nothing that has its default. */
    private HashTree shortTree(String name) {
        Arguments variables = Elements.of(new Arguments(), ArgumentsPanel.class, "User Defined Variables");
        Map<String, String> all = parameters().getArgumentsAsMap();
        Stream.of("scheme", "host", "port", "contextPath", "loginServer")
                .filter(all::containsKey)
                .forEach(key -> variables.addArgument(key, all.get(key)));
        variables.addArgument(UndefinedVariables.STRICT, "true");
        TestPlan plan = Elements.of(new TestPlan(), TestPlanGui.class, name);
        plan.setUserDefinedVariables(variables);
        HashTree tree = new ListedHashTree();
        HashTree top = tree.add(plan);
        TestElement session = ElementTypes.named("vaadin").orElseThrow().create();
        Stream.of("scheme", "host", "port", "contextPath")
                .forEach(field -> session.setProperty(field, Expressions.variable(field)));
        top.add(session);
        if (!journeys.get(0).language().isEmpty()) {
            top.add(Elements.unnamed(
                    "http", "headers", "Accept-Language: " + journeys.get(0).language()));
        }
        top.add(newSessionInEachLoop());
        addJourneys(
                top.add(Elements.named(
                        "load",
                        "Users",
                        "threadCount",
                        Expressions.parameter("threadCount", "1"),
                        "rampUpPeriod",
                        Expressions.parameter("rampUpPeriod", "0"),
                        AbstractThreadGroup.ON_SAMPLE_ERROR,
                        AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP)),
                true);
        top.add(Elements.unnamed("verdict"));
        return tree;
    }

    private static CookieManager newSessionInEachLoop() {
        CookieManager cookies = Elements.of(new CookieManager(), CookiePanel.class, "A new session in each loop");
        cookies.setClearEachIteration(true);
        return cookies;
    }

    /** Writes the file whole or not at all. */
    public void save(Path file) {
        try {
            ByteArrayOutputStream xml = new ByteArrayOutputStream();
            String name = Expressions.defused(FilenameUtils.getBaseName(file.toString()));
            SaveService.saveTree(YamlReader.isYaml(file) ? shortTree(name) : tree(name), xml);
            saveUploads(file.toAbsolutePath().resolveSibling(""));
            String jmx = xml.toString(StandardCharsets.UTF_8);
            if (YamlReader.isYaml(file)) {
                PlanFormats.write(file, PlanElement.fromJmx(jmx));
            } else {
                PlanFormats.write(file, jmx);
            }
        } catch (IOException e) {
            throw new BadInputException("Cannot write the plan " + file + ": " + e, e);
        }
    }

    /** Writes the files that the steps upload, under the plan's folder. */
    public void saveUploads(Path folder) {
        for (Journey.Item item : journeys.stream().flatMap(Journey::items).toList()) {
            if (item instanceof Journey.ScreenStep step && step.file().isPresent()) {
                ByteBuffer content = step.file().get().duplicate();
                byte[] bytes = new byte[content.remaining()];
                content.get(bytes);
                File file = new File(folder.toFile(), step.step().value());
                try {
                    FileUtils.writeByteArrayToFile(file, bytes);
                } catch (IOException e) {
                    throw new BadInputException("Cannot write the recorded upload " + file + ": " + e, e);
                }
            }
        }
    }

    private void addJourneys(HashTree users, boolean forYaml) {
        if (journeys.stream().anyMatch(journey -> journey.uses("unique"))) {
            UserParameters unique =
                    Elements.of(new UserParameters(), UserParametersGui.class, "Letters that make a text unique");
            unique.setNames(List.of("unique"));
            unique.setThreadLists(List.of(List.of("${__RandomString(8,abcdefghijklmnopqrstuvwxyz)}")));
            unique.setPerIteration(true);
            users.add(unique);
        }
        if (journeys.size() == 1) {
            Elements.addTransactions(users, journeys.get(0), "", forYaml);
            return;
        }
        HashTree mix = users.add(
                forYaml
                        ? Elements.unnamed("journey-mix", "weights", StringUtils.join(weights, ','))
                        : Elements.named("journey-mix", "Journeys", "weights", "${weights}"));
        for (Journey journey : journeys) {
            HashTree steps = mix.add(Elements.of(new GenericController(), LogicControllerGui.class, journey.name()));
            Elements.addTransactions(steps, journey, journey.name() + " - ", forYaml);
        }
    }

    private Arguments parameters() {
        URI address = journeys.get(0).address();
        int usualPort = address.getScheme().equals("https") ? 443 : 80;
        Arguments parameters = Elements.of(new Arguments(), ArgumentsPanel.class, "Parameters");
        declare(parameters, "scheme", address.getScheme(), "http or https");
        declare(parameters, "host", address.getAuthority().replaceFirst(":\\d+$", ""), "The app's host");
        declare(
                parameters,
                "port",
                Integer.toString(address.getPort() < 0 ? usualPort : address.getPort()),
                "The app's port");
        declare(parameters, "contextPath", address.getRawPath(), "Where the app's routes start");
        journeys.stream()
                .flatMap(Journey::items)
                .flatMap(item -> item instanceof Journey.HttpCall call ? call.otherServer().stream() : Stream.empty())
                .findFirst()
                .ifPresent(server ->
                        declare(parameters, "loginServer", server, "The login provider's scheme, host and port"));
        declare(parameters, "usersFile", "", "CSV file with username and password columns, one account per user");
        declare(parameters, "username", "", "One account for all users, in place of usersFile");
        declare(parameters, "password", "", "That account's password");
        declare(parameters, "threadCount", "1", "Number of users");
        declare(parameters, "rampUpPeriod", "0", "Seconds over which the users start");
        declare(parameters, "thinkScale", "1", "Multiplies every pause; 0 turns them off");
        if (journeys.size() > 1) {
            declare(
                    parameters,
                    "weights",
                    StringUtils.join(weights, ','),
                    "The shares of " + journeys.stream().map(Journey::name).collect(Collectors.joining(", ")));
        }
        return parameters;
    }

    private static void declare(Arguments parameters, String name, String byDefault, String meaning) {
        parameters.addArgument(name, Expressions.parameter(name, byDefault), "=", meaning);
    }
}
