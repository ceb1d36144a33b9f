package dev.proofload.services;

import dev.proofload.services.accounts.UserManager;
import dev.proofload.services.bank.Bank;
import dev.proofload.services.broker.Broker;
import dev.proofload.services.calculator.Calculator;
import dev.proofload.services.ledger.Ledger;
import dev.proofload.services.notes.Notes;
import dev.proofload.services.platform.Platform;
import dev.proofload.services.sso.SingleSignOn;
import dev.proofload.services.store.StoreService;
import dev.proofload.services.warehouse.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Starts one demo service on loopback: {@code java -jar services.jar NAME --option=value...}. With
 * {@code --supervisor=PORT} it runs under a {@link Supervisor}.
 */
public final class Main {
    static final String READY = " is ready.";

    private Main() {}

    /** Starts listening and returns. The process then lives until it is ended. */
    private interface Service {
        void start(Options options) throws Exception;
    }

    private static Map<String, Service> services() {
        Map<String, Service> services = new TreeMap<>();
        services.put("platform", Platform::start);
        services.put("broker", Broker::start);
        services.put("calculator", Calculator::start);
        services.put("notes", Notes::start);
        services.put("sso", SingleSignOn::start);
        services.put("user-manager", UserManager::start);
        services.put("store", StoreService::start);
        services.put("warehouse", Warehouse::start);
        services.put("bank", Bank::start);
        services.put("ledger", Ledger::start);
        return services;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Service service = arguments.length == 0 ? null : services().get(arguments[0]);
        if (service == null) {
            exit("Give a service and its --option=value pairs. The services are "
                    + services().keySet() + ".");
            return;
        }
        try {
            Options options = new Options(List.of(arguments).subList(1, arguments.length));
            int supervisor = options.number("supervisor", 0);
            if (supervisor == 0) {
                JvmMetrics.start(options);
                service.start(options);
                options.refuseUnread();
            } else {
                Supervisor.start(
                        supervisor,
                        Stream.of(arguments)
                                .filter(argument -> !argument.startsWith("--supervisor="))
                                .toList());
            }
        } catch (Exception e) {
            exit(arguments[0] + " cannot start: " + e);
        }
        System.out.println(arguments[0] + READY);
        Supervisor.awaitEnd();
    }

    private static void exit(String message) {
        System.err.println(message);
        System.exit(2);
    }
}
