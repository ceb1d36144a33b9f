package dev.proofload.net.tls;

import dev.proofload.settings.Field;
import java.util.List;

/** The TLS fields of any element that connects. Put {@link #ALL} in its form. */
public final class TlsFields {
    private static final String GROUP = "TLS";

    public static final Field<String> TRUST_STORE = file(
            "trustStore",
            "Trusted certificates",
            "A PEM, PKCS12 or JKS file with the authorities to trust. Empty trusts those that Java does.");
    public static final Field<String> TRUST_STORE_PASSWORD =
            text("trustStorePassword", "Trust store password", "Opens a PKCS12 or JKS file of trusted certificates.");
    public static final Field<Boolean> INSECURE = Field.flag(
                    "insecure", "Insecure", "Accepts any server certificate, for any host name.", false)
            .following("insecure")
            .under(GROUP);
    public static final Field<String> CLIENT_CERT = file(
            "clientCert",
            "Client certificate",
            "For mutual TLS: a PEM certificate or chain, or a PKCS12 or JKS file that holds the key too.");
    public static final Field<String> CLIENT_KEY =
            file("clientKey", "Client key", "The PEM key, unless the certificate's file holds it.");
    public static final Field<String> KEY_PASSWORD =
            text("keyPassword", "Key password", "Opens the client's PKCS12 or JKS file, or its encrypted PKCS#8 key.");

    public static final List<Field<?>> ALL =
            List.of(TRUST_STORE, TRUST_STORE_PASSWORD, INSECURE, CLIENT_CERT, CLIENT_KEY, KEY_PASSWORD);

    private TlsFields() {}

    private static Field<String> text(String name, String label, String help) {
        return Field.text(name, label, help, "").following(name).under(GROUP);
    }

    private static Field<String> file(String name, String label, String help) {
        return text(name, label, help).editedAs(Field.Editor.FILE);
    }
}
