package dev.proofload.http.jmeter;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.ProxySettings;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase.SourceType;

/** The proxy and source address of JMeter's HTTP Request Defaults, as they are now. Nothing else of theirs applies. */
record StockDefaults(
        String proxyScheme,
        String proxyHost,
        String proxyPort,
        String proxyUser,
        String proxyPassword,
        String source,
        String sourceType) {

    static boolean areIn(ConfigTestElement config) {
        return config.getPropertyOrNull(HTTPSamplerBase.PROXYHOST) != null
                || config.getPropertyOrNull(HTTPSamplerBase.PROXYUSER) != null
                || config.getPropertyOrNull(HTTPSamplerBase.IP_SOURCE) != null;
    }

    /** Of each setting, the nearest that is not empty wins. */
    static StockDefaults read(List<ConfigTestElement> nearestFirst) {
        return new StockDefaults(
                first(nearestFirst, HTTPSamplerBase.PROXYSCHEME),
                first(nearestFirst, HTTPSamplerBase.PROXYHOST),
                first(nearestFirst, HTTPSamplerBase.PROXYPORT),
                first(nearestFirst, HTTPSamplerBase.PROXYUSER),
                first(nearestFirst, HTTPSamplerBase.PROXYPASS),
                first(nearestFirst, HTTPSamplerBase.IP_SOURCE),
                first(nearestFirst, HTTPSamplerBase.IP_SOURCE_TYPE));
    }

    @SuppressWarnings("EnumOrdinal") // A plan stores the source's type by its position.
    ClientSettings over(ClientSettings general) {
        try {
            ClientSettings settings = general;
            if (!proxyHost.isBlank() && NumberUtils.toInt(proxyPort.strip()) > 0) {
                String url = StringUtils.defaultIfBlank(proxyScheme, "http") + "://" + proxyHost.strip() + ":"
                        + proxyPort.strip();
                settings = settings.withProxies(
                        new ProxySettings(ProxySettings.address(url), proxyUser, proxyPassword, List.of()));
            }
            return source.isBlank()
                    ? settings
                    : settings.withSourceAddresses(
                            List.of(address(source.strip(), SourceType.values()[NumberUtils.toInt(sourceType)])));
        } catch (BadInputException e) {
            throw e.at("HTTP Request Defaults");
        }
    }

    @SuppressWarnings("AddressSelection") // JMeter takes a name's first address too.
    static InetAddress address(String source, SourceType type) {
        String expected = "a source address, or a network device that has one";
        try {
            if (type == SourceType.HOSTNAME) {
                return InetAddress.getByName(source);
            }
            NetworkInterface device = NetworkInterface.getByName(source);
            if (device == null) {
                throw Parsers.unexpected(source, expected);
            }
            return device.inetAddresses()
                    .filter(own -> type == SourceType.DEVICE
                            || (own instanceof Inet4Address) == (type == SourceType.DEVICE_IPV4))
                    .findFirst()
                    .orElseThrow(() -> Parsers.unexpected(source, expected));
        } catch (IOException e) {
            throw Parsers.unexpected(source, expected);
        }
    }

    private static String first(List<ConfigTestElement> configs, String key) {
        for (ConfigTestElement config : configs) {
            String text = config.getPropertyAsString(key, "");
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    /** Without the password. */
    @Override
    public String toString() {
        return "proxy " + proxyHost + ", source " + source;
    }
}
