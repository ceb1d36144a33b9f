package dev.proofload.cli;

import dev.proofload.cli.options.ParameterOptions;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.net.ClientFields;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Proxies;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.NearMiss;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.LoginWords;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.PlainTransport;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.StableText;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = {
            "Prints a screen of a Vaadin app, with a locator beside each component.",
            "Its parameters are username, password, timeout and those of a connection, such as trustStore, insecure and proxyUrl. With a username it logs in first."
        })
final class InspectCommand implements Callable<Integer> {
    private static final List<Field<?>> PARAMETERS = Stream.concat(
                    Stream.of(Accounts.USERNAME, Accounts.PASSWORD, CommonParameters.TIMEOUT),
                    ClientFields.ALL.stream())
            .toList();

    @Parameters(paramLabel = "URL", description = "The address of the view, as a browser shows it.")
    String url = "";

    @Option(names = "--click", paramLabel = "LOCATOR", description = "Clicks this first. Repeat it to go further.")
    List<String> clicks = new ArrayList<>();

    @Mixin
    ParameterOptions options = new ParameterOptions();

    @Override
    public Integer call() {
        Settings settings = settings();
        URI address = URI.create(HttpText.url(url).toString());
        Duration timeout = settings.get(CommonParameters.TIMEOUT);
        String username = settings.get(Accounts.USERNAME);
        Secrets secrets = new Secrets();
        secrets.add(settings.get(Accounts.PASSWORD));
        Proxies ofJava = ProxySettings.ofProperties(name -> System.getProperty(name, ""))
                .map(Proxies.class::cast)
                .orElse(Proxies.NONE);
        try (WebClient client = new Connector(ClientSettings.read(settings, Path::of, ofJava)).newClient();
                VaadinUser user = new VaadinUser(
                        new PlainTransport(client), new UserSettings(address.resolve("/"), false, 0), name -> null)) {
            Step open = new Step(Action.OPEN, "", address.toString());
            user.perform(timeout, open);
            if (!username.isEmpty()) {
                user.useAccount(username, settings.get(Accounts.PASSWORD));
                logIn(user, timeout, open);
            }
            clicks.forEach(target -> user.perform(timeout, new Step(Action.CLICK_UNCHECKED, target, "")));
            StableText stable = new StableText(LocalDate.now(ZoneId.systemDefault()), Locale.ENGLISH, List.of());
            stable.varies(username);
            print(user.outlineWithLocators(stable));
            user.findings().forEach(finding -> System.out.println(finding.message()));
            return 0;
        } catch (VaadinFailure failure) {
            throw new BadInputException(secrets.mask(String.valueOf(failure.getMessage())), failure);
        }
    }

    /** A public page may only have a link to the login. Not every app returns to where the login began. */
    private static void logIn(VaadinUser user, Duration timeout, Step open) {
        List<String> ways = Stream.of(
                        "login",
                        "field tag~password",
                        "link \"Log in\"",
                        "link \"Sign in\"",
                        "link \"Login\"",
                        "button \"Log in\"",
                        "button \"Sign in\"")
                .filter(way -> !user.readAll(timeout, way).isEmpty())
                .toList();
        if (!ways.isEmpty() && ways.get(0).matches("(link|button) .*")) {
            user.perform(timeout, new Step(Action.CLICK, ways.get(0) + " nth=1", ""));
        }
        user.perform(timeout, new Step(Action.LOG_IN, "", ""));
        String path = StringUtils.removeEnd(URI.create(open.value()).getPath(), "/");
        if (!LoginWords.IN.matcher(StringUtils.substringAfterLast(path, "/")).matches()) {
            user.perform(timeout, open);
        }
    }

    private static void print(String outline) {
        System.out.println(outline.lines().findFirst().orElse(""));
        Columns table = new Columns("Component", "Locator");
        outline.lines()
                .skip(1)
                .forEach(line -> table.add(
                        StringUtils.abbreviate(
                                StringUtils.substringBefore(line, "\t").replaceFirst("^  ", ""), 70),
                        StringUtils.substringAfter(line, "\t")));
        System.out.print(table);
    }

    private Settings settings() {
        List<String> known = PARAMETERS.stream().map(Field::parameter).toList();
        for (String name : options.parameters.keySet()) {
            if (!known.contains(name)) {
                throw new BadInputException(
                        "inspect has no parameter " + name + "." + NearMiss.suggestion(name, known));
            }
        }
        Map<String, String> given = options.given().merged(known);
        return Settings.of(
                field -> given.getOrDefault(field.parameter(), field.defaultText()),
                field -> "Parameter " + field.parameter());
    }
}
