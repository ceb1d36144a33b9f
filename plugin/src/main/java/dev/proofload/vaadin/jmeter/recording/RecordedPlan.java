package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.VerdictListenerGui;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.jmeter.VaadinSession;
import dev.proofload.vaadin.jmeter.VaadinSessionGui;
import dev.proofload.vaadin.recording.Journey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /** A feature may not use another's classes, so these are named as a {@code .jmx} names them. */
    private static final String THREAD_GROUP = "dev.proofload.load.jmeter.ProofloadThreadGroup";

    private static final String MIX = "dev.proofload.load.jmeter.JourneyMix";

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
        top.add(Elements.of(
                new VaadinSession(),
                VaadinSessionGui.class,
                "App",
                Stream.of("scheme", "host", "port", "contextPath", "usersFile", "username", "password")
                        .flatMap(field -> Stream.of(field, "${" + field + "}"))
                        .toArray(String[]::new)));
        CookieManager cookies = Elements.of(new CookieManager(), CookiePanel.class, "A new session in each loop");
        cookies.setClearEachIteration(true);
        top.add(cookies);
        if (!journeys.get(0).language().isEmpty()) {
            top.add(Elements.headers(
                    "Language of the captions",
                    Map.of("Accept-Language", journeys.get(0).language())));
        }
        addJourneys(top.add(named(
                THREAD_GROUP,
                "Users",
                "threadCount",
                "${threadCount}",
                "rampUpPeriod",
                "${rampUpPeriod}",
                AbstractThreadGroup.ON_SAMPLE_ERROR,
                AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP)));
        top.add(Elements.of(new VerdictListener(), VerdictListenerGui.class, "Verdict"));
        return tree;
    }

    /** Writes the file whole or not at all. */
    public void save(Path file) {
        try {
            ByteArrayOutputStream xml = new ByteArrayOutputStream();
            SaveService.saveTree(tree(FilenameUtils.getBaseName(file.toString()).replace("${", "")), xml);
            Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Path partial = Files.write(folder.resolve("." + file.getFileName() + ".partial"), xml.toByteArray());
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new BadInputException("Cannot write the plan " + file + ": " + e, e);
        }
    }

    private void addJourneys(HashTree users) {
        if (journeys.stream().anyMatch(journey -> journey.uses("unique"))) {
            UserParameters unique =
                    Elements.of(new UserParameters(), UserParametersGui.class, "Letters that make a text unique");
            unique.setNames(List.of("unique"));
            unique.setThreadLists(List.of(List.of("${__RandomString(8,abcdefghijklmnopqrstuvwxyz)}")));
            unique.setPerIteration(true);
            users.add(unique);
        }
        if (journeys.size() == 1) {
            Elements.addTransactions(users, journeys.get(0), "");
            return;
        }
        HashTree mix = users.add(named(MIX, "Journeys", "weights", "${weights}"));
        for (Journey journey : journeys) {
            HashTree steps = mix.add(Elements.of(new GenericController(), LogicControllerGui.class, journey.name()));
            Elements.addTransactions(steps, journey, journey.name() + " - ");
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
        parameters.addArgument(name, "${__P(" + name + "," + byDefault.replace(",", "\\,") + ")}", "=", meaning);
    }

    private static TestElement named(String elementClass, String name, String... properties) {
        try {
            TestElement element = Class.forName(elementClass)
                    .asSubclass(TestElement.class)
                    .getConstructor()
                    .newInstance();
            return Elements.of(element, Class.forName(elementClass + "Gui"), name, properties);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(elementClass, e);
        }
    }
}
