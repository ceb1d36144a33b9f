package dev.proofload.atomicity;

import dev.proofload.atomicity.check.Write;
import dev.proofload.settings.Secrets;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts a write's kept variables that have secret names. The sweep needs their values back from the journal, so they
 * cannot be masked; the key is never stored. Safe for any thread.
 */
final class KeptSecrets {
    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final AtomicLong nonces = new AtomicLong();
    private @Nullable SecretKeySpec key;

    Write encrypt(Write write) {
        return change(write, value -> {
            long nonce = nonces.incrementAndGet();
            byte[] encrypted = apply(Cipher.ENCRYPT_MODE, nonce, value.getBytes(StandardCharsets.UTF_8));
            return Secrets.MASK + nonce + ":" + Base64.getEncoder().encodeToString(encrypted);
        });
    }

    Write decrypt(Write write) {
        return change(write, value -> {
            int colon = value.indexOf(':');
            long nonce = Long.parseLong(value.substring(Secrets.MASK.length(), colon));
            byte[] encrypted = Base64.getDecoder().decode(value.substring(colon + 1));
            return new String(apply(Cipher.DECRYPT_MODE, nonce, encrypted), StandardCharsets.UTF_8);
        });
    }

    private static Write change(Write write, UnaryOperator<String> ofSecret) {
        if (write.variables().isEmpty() || write.variables().keySet().stream().noneMatch(Secrets::maySignifySecret)) {
            return write;
        }
        Map<String, String> variables = new HashMap<>(write.variables());
        variables.replaceAll((name, value) -> Secrets.maySignifySecret(name) ? ofSecret.apply(value) : value);
        return new Write(
                write.id(),
                write.reference(),
                write.value(),
                variables,
                write.user(),
                write.users(),
                write.sent(),
                write.answered(),
                write.outcome(),
                write.answer());
    }

    private byte[] apply(int mode, long nonce, byte[] bytes) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode,
                    key(),
                    new GCMParameterSpec(
                            TAG_BITS,
                            ByteBuffer.allocate(NONCE_BYTES).putLong(nonce).array()));
            return cipher.doFinal(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a kept variable cannot be encrypted or read back", e);
        }
    }

    private synchronized SecretKeySpec key() {
        if (key == null) {
            byte[] random = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(random);
            key = new SecretKeySpec(random, "AES");
        }
        return key;
    }
}
