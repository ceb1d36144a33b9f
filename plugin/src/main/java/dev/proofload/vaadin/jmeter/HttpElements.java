package dev.proofload.vaadin.jmeter;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.config.KeystoreConfig;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.DNSCacheManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.testelement.property.CollectionProperty;

/** Applies the HTTP config elements in a step's scope to one user's sampler. Only that user's thread touches it. */
final class HttpElements {
    private static final String CONTENT_TYPE = "Content-Type";
    /** What is taken from HTTP Request Defaults. Its address, redirects and timeouts are the session's business. */
    private static final List<String> DEFAULTS = List.of(
            HTTPSamplerBase.PROXYSCHEME,
            HTTPSamplerBase.PROXYHOST,
            HTTPSamplerBase.PROXYPORT,
            HTTPSamplerBase.PROXYUSER,
            HTTPSamplerBase.PROXYPASS,
            HTTPSamplerBase.IP_SOURCE,
            HTTPSamplerBase.IP_SOURCE_TYPE);

    private static final Map<String, String> BROWSER_HEADERS = Map.of(
            "User-Agent",
            "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Proofload",
            "Accept-Encoding",
            "gzip, deflate",
            "Accept-Language",
            "en-US,en;q=0.9");

    private final HTTPSamplerBase sampler;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final CookieManager ownCookies = new CookieManager();
    private CookieManager cookies = ownCookies;
    private CollectionProperty firstCookies = ownCookies.getCookies().clone();

    HttpElements(HTTPSamplerBase sampler) {
        this.sampler = sampler;
        ownCookies.testStarted();
    }

    /** The elements come nearest first, as JMeter lists them, and the nearest wins. */
    void apply(List<ConfigTestElement> inScope) {
        headers.clear();
        headers.putAll(BROWSER_HEADERS);
        DEFAULTS.forEach(sampler::removeProperty);
        sampler.removeProperty(HTTPSamplerBase.AUTH_MANAGER);
        sampler.removeProperty(HTTPSamplerBase.DNS_CACHE_MANAGER);
        sampler.removeProperty(HTTPSamplerBase.KEYSTORE_CONFIG);
        CookieManager nearestCookies = ownCookies;
        for (int at = inScope.size() - 1; at >= 0; at--) {
            ConfigTestElement element = inScope.get(at);
            if (element instanceof CookieManager manager) {
                nearestCookies = manager;
            } else if (element instanceof HeaderManager manager) {
                for (int index = 0; index < manager.size(); index++) {
                    headers.put(manager.get(index).getName(), manager.get(index).getValue());
                }
            } else if (element instanceof AuthManager
                    || element instanceof DNSCacheManager
                    || element instanceof KeystoreConfig) {
                sampler.addTestElement(element);
            } else {
                takeDefaults(element);
            }
        }
        useCookies(nearestCookies);
        // One meant for the plan's REST calls would break the login form.
        headers.remove(CONTENT_TYPE);
    }

    /** Sets the next request's headers. */
    void setHeaders(String accept, Map<String, String> own) {
        HeaderManager manager = new HeaderManager();
        headers.forEach((name, value) -> manager.add(new Header(name, value)));
        if (!headers.containsKey("Accept")) {
            manager.add(new Header("Accept", accept));
        }
        own.forEach((name, value) -> manager.add(new Header(name, value)));
        sampler.clearTestElementChildren();
        sampler.setHeaderManager(manager);
    }

    /** Goes back to the cookies that the user had before its first step, such as those typed into a Cookie Manager. */
    void clearCookies() {
        cookies.setProperty(firstCookies.clone());
    }

    /** Whether a Cookie Manager drops the session's cookies at the start of every loop. */
    boolean clearsCookiesEachLoop() {
        return cookies.getClearEachIteration() && !cookies.getControlledByThread();
    }

    private void takeDefaults(ConfigTestElement element) {
        for (String name : DEFAULTS) {
            String value = element.getPropertyAsString(name);
            if (!value.isEmpty()) {
                sampler.setProperty(name, value);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two managers are equal while they hold the same cookies.
    private void useCookies(CookieManager manager) {
        if (manager != cookies) {
            cookies = manager;
            firstCookies = manager.getCookies().clone();
        }
        sampler.removeProperty(HTTPSamplerBase.COOKIE_MANAGER);
        sampler.setCookieManager(manager);
    }
}
