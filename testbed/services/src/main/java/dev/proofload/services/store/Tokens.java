package dev.proofload.services.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signed tokens that name an account, so that a million logins take no memory. Immutable. */
public final class Tokens {
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key =
            new SecretKeySpec(UUID.randomUUID().toString().getBytes(UTF_8), ALGORITHM);

    public String issue(String accountId) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(ALGORITHM);
        mac.init(key);
        return accountId + "." + HexFormat.of().formatHex(mac.doFinal(accountId.getBytes(UTF_8)));
    }

    public Optional<String> accountId(String token) throws GeneralSecurityException {
        String id = token.substring(0, Math.max(0, token.indexOf('.')));
        return issue(id).equals(token) ? Optional.of(id) : Optional.empty();
    }
}
