package dev.proofload.services.store;

import dev.proofload.services.Options;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.UUID;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted PBKDF2, whose cost is {@code --hashRounds}. The default is far too low for a real system. Immutable. */
public final class Passwords {
    private final int rounds;

    public Passwords(Options options) {
        rounds = Math.max(1, options.number("hashRounds", 50));
    }

    public String hash(String password) throws GeneralSecurityException {
        return hash(password, UUID.randomUUID().toString());
    }

    public boolean matches(String password, String hash) throws GeneralSecurityException {
        return hash(password, hash.substring(0, hash.indexOf(':'))).equals(hash);
    }

    private String hash(String password, String salt) throws GeneralSecurityException {
        PBEKeySpec spec = new PBEKeySpec(password.toCharArray(), salt.getBytes(StandardCharsets.UTF_8), rounds, 256);
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(spec)
                .getEncoded();
        return salt + ":" + HexFormat.of().formatHex(key);
    }
}
