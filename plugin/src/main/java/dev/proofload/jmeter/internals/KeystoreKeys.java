package dev.proofload.jmeter.internals;

import dev.proofload.settings.BadInputException;
import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.jmeter.util.SSLManager;
import org.apache.jmeter.util.keystore.JmeterKeyStore;
import org.jspecify.annotations.Nullable;

/**
 * The client certificates of JMeter's keystore, chosen as its Keystore Configuration says. JMeter's own key manager
 * answers only sockets, and comes with a context that trusts every server. Ask it on the user's thread.
 */
public final class KeystoreKeys extends X509ExtendedKeyManager {
    private final JmeterKeyStore store;

    private KeystoreKeys(JmeterKeyStore store) {
        this.store = store;
    }

    /** Null when JMeter has no keystore. */
    public static KeyManager @Nullable [] managers() {
        if (System.getProperty(SSLManager.JAVAX_NET_SSL_KEY_STORE, "").isEmpty()) {
            return null;
        }
        try {
            Object store = MethodUtils.invokeMethod(SSLManager.getInstance(), true, "getKeyStore");
            return new KeyManager[] {new KeystoreKeys((JmeterKeyStore) store)};
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(
                    "JMeter's keystore cannot be used: " + ExceptionUtils.getRootCauseMessage(e)
                            + ". Give the certificate as clientCert.",
                    e);
        }
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
        return nextAlias();
    }

    @Override
    public @Nullable String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
        return nextAlias();
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
        return store.getClientAliases(type, issuers);
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return store.getCertificateChain(alias);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return store.getPrivateKey(alias);
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
        return new String[0];
    }

    @Override
    public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
        return null;
    }

    /** JMeter records no sample for any other exception. */
    private @Nullable String nextAlias() {
        try {
            return store.getAlias();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Keystore Configuration: " + e.getMessage(), e);
        }
    }
}
