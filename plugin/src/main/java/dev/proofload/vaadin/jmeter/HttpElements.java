package dev.proofload.vaadin.jmeter;

import dev.proofload.vaadin.protocol.Transport;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.config.KeystoreConfig;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.Authorization;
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
        headers.putAll(Transport.BROWSER_HEADERS);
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

    /** The headers and cookies that a request to this address would carry. */
    Map<String, String> headersFor(URL url) {
        Map<String, String> all = new HashMap<>(headers);
        String cookie = cookies.getCookieHeaderForURL(url);
        if (cookie != null) {
            all.put("Cookie", cookie);
        }
        AuthManager logins = sampler.getAuthManager();
        Authorization login = logins == null ? null : logins.getAuthForURL(url);
        if (login != null && login.getMechanism() == AuthManager.Mechanism.BASIC) {
            all.put("Authorization", login.toBasicHeader());
        }
        return all;
    }

    /** Goes back to the cookies that were typed into the Cookie Manager. */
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
            // By now HTTP Requests may have added a session's cookies. Only a manager that clears itself shows the
            // rest.
            CookieManager fresh = (CookieManager) manager.clone();
            fresh.setControlledByThread(false);
            fresh.setClearEachIteration(true);
            fresh.testIterationStart(null);
            firstCookies = fresh.getCookies();
        }
        sampler.removeProperty(HTTPSamplerBase.COOKIE_MANAGER);
        sampler.setCookieManager(manager);
    }
}
