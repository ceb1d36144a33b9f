package dev.proofload.vaadin.jmeter;

import dev.proofload.vaadin.protocol.Transport;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.config.KeystoreConfig;
import org.apache.jmeter.engine.util.NoConfigMerge;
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

    private final BoundedSampler sampler;

    private final CookieManager ownCookies = new CookieManager();
    private List<Map.Entry<String, String>> planHeaders = List.of();
    private List<Object> managed = List.of();
    private HeaderManager manager = new HeaderManager();
    private CookieManager cookies = ownCookies;
    private CollectionProperty firstCookies = ownCookies.getCookies().clone();

    HttpElements(BoundedSampler sampler) {
        this.sampler = sampler;
        ownCookies.testStarted();
    }

    /** The elements come nearest first, as JMeter lists them, and the nearest wins. */
    void apply(List<ConfigTestElement> inScope) {
        planHeaders = new ArrayList<>();
        DEFAULTS.forEach(sampler::removeProperty);
        sampler.removeProperty(HTTPSamplerBase.AUTH_MANAGER);
        sampler.removeProperty(HTTPSamplerBase.DNS_CACHE_MANAGER);
        sampler.removeProperty(HTTPSamplerBase.KEYSTORE_CONFIG);
        CookieManager nearestCookies = ownCookies;
        for (int at = inScope.size() - 1; at >= 0; at--) {
            ConfigTestElement element = inScope.get(at);
            if (element instanceof CookieManager found) {
                nearestCookies = found;
            } else if (element instanceof HeaderManager found) {
                for (int index = 0; index < found.size(); index++) {
                    planHeaders.add(Map.entry(
                            found.get(index).getName(), found.get(index).getValue()));
                }
            } else if (element instanceof AuthManager
                    || element instanceof DNSCacheManager
                    || element instanceof KeystoreConfig) {
                sampler.addTestElement(element);
            } else if (!(element instanceof NoConfigMerge)) {
                takeDefaults(element);
            }
        }
        useCookies(nearestCookies);
    }

    /** The headers of a request. Most requests have those of the one before, and building a manager is slow. */
    HeaderManager headersOf(String accept, Map<String, String> own) {
        List<Object> wanted = List.of(accept, own, planHeaders);
        if (!wanted.equals(managed)) {
            managed = wanted;
            manager = new HeaderManager();
            Map<String, String> usual = usualHeaders();
            usual.putIfAbsent("Accept", accept);
            usual.forEach((name, value) -> manager.add(new Header(name, value)));
            own.forEach((name, value) -> manager.add(new Header(name, value)));
        }
        return manager;
    }

    /** The headers and cookies that a request to this address would carry. */
    Map<String, String> headersFor(URL url) {
        Map<String, String> all = usualHeaders();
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

    private Map<String, String> usualHeaders() {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(Transport.BROWSER_HEADERS);
        planHeaders.forEach(header -> headers.put(header.getKey(), header.getValue()));
        // One meant for the plan's REST calls would break the login form.
        headers.remove(CONTENT_TYPE);
        return headers;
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
    private void useCookies(CookieManager nearest) {
        if (nearest != cookies) {
            cookies = nearest;
            // A session's cookies may be in it by now. Only a manager that clears itself shows the typed ones.
            CookieManager fresh = (CookieManager) nearest.clone();
            fresh.setControlledByThread(false);
            fresh.setClearEachIteration(true);
            fresh.testIterationStart(null);
            firstCookies = fresh.getCookies();
        }
        sampler.useCookies(nearest);
    }
}
