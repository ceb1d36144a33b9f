package dev.proofload.distributed;

import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import java.util.Optional;
import org.apache.jmeter.rmi.SSLRMIClientSocketFactory;
import org.apache.jmeter.rmi.SSLRMIServerSocketFactory;

/** JMeter's RMI TLS, under JMeter's properties and with its defaults. Both sides must show a certificate. */
public record RmiTls(Map<String, String> properties) {
    public static final String KEYSTORE = "server.rmi.ssl.keystore.file";
    public static final String USUAL_FILE = "rmi_keystore.jks";
    public static final String USUAL_ALIAS = "rmi";
    public static final String USUAL_PASSWORD = "changeit";

    private static final String PREFIX = "server.rmi.ssl.";

    /** Present when the properties name a keystore. */
    public static Optional<RmiTls> of(Map<String, String> properties) {
        return Optional.of(new RmiTls(properties)).filter(tls -> properties.containsKey(KEYSTORE));
    }

    /**
     * Settles which keystore is used, if any, writes its full path into the properties, and checks it.
     *
     * @param needing an address that cannot do without
     */
    public static void settle(Map<String, String> properties, Optional<EngineAddress> needing) {
        if (needing.isEmpty() && !properties.containsKey(KEYSTORE)) {
            return;
        }
        Path file = Path.of(properties.getOrDefault(KEYSTORE, USUAL_FILE)).toAbsolutePath();
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(needing.map(address ->
                                    address + " needs TLS, as every address but " + EngineAddress.LOCAL + " does. ")
                            .orElse("")
                    + "There is no keystore " + file
                    + ". Make one with `proofload keystore`, copy it to the controller and"
                    + " to each engine, and name it with --keystore.");
        }
        properties.put(KEYSTORE, file.toString());
        properties.computeIfPresent(
                PREFIX + "truststore.file",
                (name, path) -> Path.of(path).toAbsolutePath().toString());
        new RmiTls(properties).check(file);
    }

    RMIServerSocketFactory server(InetAddress address) {
        SSLRMIServerSocketFactory factory = new SSLRMIServerSocketFactory(address);
        factory.setNeedClientAuth(true);
        factory.setAlias(alias());
        factory.setKeystore(key("file"), key("type"), key("password"));
        factory.setTruststore(trust("file"), trust("type"), trust("password"));
        return factory;
    }

    RMIClientSocketFactory client() {
        SSLRMIClientSocketFactory factory = new SSLRMIClientSocketFactory();
        factory.setAlias(alias());
        factory.setKeystore(key("file"), key("type"), key("password"));
        factory.setTruststore(trust("file"), trust("type"), trust("password"));
        return factory;
    }

    private void check(Path file) {
        try {
            if (!KeyStore.getInstance(file.toFile(), key("password").toCharArray())
                    .isKeyEntry(alias())) {
                throw new BadInputException("The keystore " + file + " has no key \"" + alias()
                        + "\". Name its key with -J" + PREFIX + "keystore.alias.");
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new BadInputException(
                    "Cannot open the keystore " + file + " (" + e.getMessage() + "). Its password is the parameter "
                            + PREFIX + "keystore.password.",
                    e);
        }
    }

    private String alias() {
        return properties.getOrDefault(PREFIX + "keystore.alias", USUAL_ALIAS);
    }

    private String key(String setting) {
        String usual = Map.of("type", "JKS", "password", USUAL_PASSWORD).getOrDefault(setting, USUAL_FILE);
        return properties.getOrDefault(PREFIX + "keystore." + setting, usual);
    }

    private String trust(String setting) {
        return properties.getOrDefault(PREFIX + "truststore." + setting, key(setting));
    }
}
