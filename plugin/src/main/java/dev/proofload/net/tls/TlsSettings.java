package dev.proofload.net.tls;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import io.airlift.security.pem.PemReader;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;

/**
 * The values of {@link TlsFields}. Immutable, and equal for equal values, so it can be the key under which a run keeps
 * the factories: making one reads files, and throws {@link BadInputException} with the field's name.
 */
public record TlsSettings(
        Optional<Path> trustStore,
        String trustStorePassword,
        boolean insecure,
        Optional<Path> clientCert,
        Optional<Path> clientKey,
        String keyPassword) {

    /** Verifies against Java's own authorities, and shows no certificate. */
    public static final TlsSettings DEFAULT =
            new TlsSettings(Optional.empty(), "", false, Optional.empty(), Optional.empty(), "");

    /** {@code paths} turns a field's text into a file, as {@code FieldValues::path} does. */
    public static TlsSettings read(Settings settings, Function<String, Path> paths) {
        Function<String, Optional<Path>> file = Parsers.optional(paths);
        return new TlsSettings(
                file.apply(settings.get(TlsFields.TRUST_STORE)),
                settings.get(TlsFields.TRUST_STORE_PASSWORD),
                settings.get(TlsFields.INSECURE),
                file.apply(settings.get(TlsFields.CLIENT_CERT)),
                file.apply(settings.get(TlsFields.CLIENT_KEY)),
                settings.get(TlsFields.KEY_PASSWORD));
    }

    public TlsSettings withInsecure(boolean anyServer) {
        return new TlsSettings(trustStore, trustStorePassword, anyServer, clientCert, clientKey, keyPassword);
    }

    /** With the same client certificate. */
    public TlsSettings trustingJavasAuthorities() {
        return new TlsSettings(Optional.empty(), "", false, clientCert, clientKey, keyPassword);
    }

    /** Checks the server's chain. The protocol's client checks the host name, and must not when {@link #insecure}. */
    public TrustManagerFactory trustManagers() {
        if (insecure) {
            return InsecureTrustManagerFactory.INSTANCE;
        }
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(trustStore.isEmpty() ? null : authorities(trustStore.get()));
            return factory;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw unusable(TlsFields.TRUST_STORE, trustStore, "certificates as PEM, or PKCS12 with its password", e);
        }
    }

    /** Empty without a client certificate. */
    public Optional<KeyManagerFactory> keyManagers() {
        if (clientCert.isEmpty()) {
            if (clientKey.isPresent()) {
                throw Parsers.unexpected("", "the certificate of " + clientKey.get())
                        .at(place(TlsFields.CLIENT_CERT));
            }
            return Optional.empty();
        }
        boolean pem = false;
        try {
            Path certificate = clientCert.get();
            pem = isPem(certificate)
                    && !PemReader.readCertificateChain(certificate.toFile()).isEmpty();
            KeyStore store = pem
                    ? pemKeyStore(certificate, clientKey.orElse(certificate))
                    : KeyStore.getInstance(certificate.toFile(), keyPassword.toCharArray());
            if (!holdsKey(store)) {
                throw new KeyStoreException("it holds no private key");
            }
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, keyPassword.toCharArray());
            return Optional.of(factory);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw pem
                    ? unusable(
                            TlsFields.CLIENT_KEY,
                            clientKey,
                            "this certificate's key, as plain PEM or as PKCS#8 that keyPassword opens",
                            e)
                    : unusable(TlsFields.CLIENT_CERT, clientCert, "a PEM certificate, or PKCS12 with keyPassword", e);
        }
    }

    /** Without the passwords. */
    @Override
    public String toString() {
        return "trust " + trustStore + ", insecure " + insecure + ", certificate " + clientCert + ", key " + clientKey;
    }

    private KeyStore pemKeyStore(Path certificate, Path key) throws IOException, GeneralSecurityException {
        String pem = Files.readString(key, StandardCharsets.ISO_8859_1);
        return pem.contains(EncryptedKey.BEGIN)
                ? EncryptedKey.store(
                        PemReader.readCertificateChain(certificate.toFile()), pem, keyPassword.toCharArray())
                : PemReader.loadKeyStore(
                        certificate.toFile(),
                        key.toFile(),
                        Optional.of(keyPassword).filter(password -> !password.isEmpty()),
                        true);
    }

    private KeyStore authorities(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = isPem(file)
                ? PemReader.loadTrustStore(file.toFile())
                : KeyStore.getInstance(file.toFile(), trustStorePassword.toCharArray());
        if (store.size() == 0) {
            throw new KeyStoreException("it holds no certificate");
        }
        return store;
    }

    private static boolean isPem(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1).contains("-----BEGIN ");
    }

    private static boolean holdsKey(KeyStore store) throws KeyStoreException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return true;
            }
        }
        return false;
    }

    private static BadInputException unusable(Field<?> field, Optional<Path> file, String expected, Exception cause) {
        String reason = file.filter(path -> !Files.exists(path)).isPresent()
                ? "There is no such file."
                : "Reading it gave: " + cause.getMessage();
        String found = Parsers.unexpected(file.map(Path::toString).orElse(""), expected)
                .getMessage();
        return new BadInputException(found + " " + reason, cause).at(place(field));
    }

    private static String place(Field<?> field) {
        return "field \"" + field.label() + "\" (parameter " + field.parameter() + ")";
    }
}
