package dev.proofload.services;

import dev.proofload.services.accounts.UserManager;
import dev.proofload.services.broker.Broker;
import dev.proofload.services.calculator.Calculator;
import dev.proofload.services.platform.Platform;
import dev.proofload.services.sso.SingleSignOn;
import dev.proofload.services.store.StoreService;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Starts one demo service on loopback: {@code java -jar services.jar NAME --option=value...}. */
public final class Main {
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
        services.put("sso", SingleSignOn::start);
        services.put("user-manager", UserManager::start);
        services.put("store", StoreService::start);
        return services;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Service service = arguments.length == 0 ? null : services().get(arguments[0]);
        if (service == null) {
            exit("Give a service and its --option=value pairs. The services are "
                    + services().keySet() + ".");
            return;
        }
        try {
            Options options = new Options(List.of(arguments).subList(1, arguments.length));
            JvmMetrics.start(options);
            service.start(options);
            options.refuseUnread();
        } catch (Exception e) {
            exit(arguments[0] + " cannot start: " + e);
        }
        System.out.println(arguments[0] + " is ready.");
        Thread.currentThread().join();
    }

    private static void exit(String message) {
        System.err.println(message);
        System.exit(2);
    }
}
