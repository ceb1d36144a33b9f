package dev.proofload.net.tls;

import io.airlift.security.pem.PemReader;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.lang3.StringUtils;

/** Opens an encrypted PKCS#8 key. {@link PemReader} cannot when it is PBES2, which is what OpenSSL writes. */
final class EncryptedKey {
    static final String BEGIN = "-----BEGIN ENCRYPTED PRIVATE KEY-----";

    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private EncryptedKey() {}

    /** The chain begins with the key's own certificate. */
    static KeyStore store(List<X509Certificate> chain, String pem, char[] password)
            throws IOException, GeneralSecurityException {
        EncryptedPrivateKeyInfo encrypted = new EncryptedPrivateKeyInfo(
                PemReader.base64Decode(StringUtils.substringBefore(StringUtils.substringAfter(pem, BEGIN), "-----")));
        AlgorithmParameters parameters = encrypted.getAlgParameters();
        // On Java 17 only the parameters' text names the cipher within PBES2.
        String algorithm = encrypted.getAlgName().equals("PBES2") ? String.valueOf(parameters) : encrypted.getAlgName();
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.DECRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password)),
                parameters);
        PublicKey certified = chain.get(0).getPublicKey();
        PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(encrypted.getKeySpec(cipher));
        requirePair(key, certified);
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("key", key, password, chain.toArray(X509Certificate[]::new));
        return store;
    }

    private static void requirePair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(key.getAlgorithm(), key.getAlgorithm()));
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        if (!signature.verify(signed)) {
            throw new InvalidKeyException("it is the key of another certificate");
        }
    }
}
