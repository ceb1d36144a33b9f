package dev.proofload.http.jmeter;

import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.DNSCacheManager;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.jspecify.annotations.Nullable;

/**
 * The config elements in a sampler's scope that bear on HTTP, sorted by what they do. Lists have the nearest first.
 *
 * @param headerSources Header Managers and our own defaults
 * @param stock JMeter's HTTP Request Defaults
 */
record ConfigsInScope(
        List<ConfigTestElement> headerSources,
        List<ConfigTestElement> stock,
        @Nullable CookieManager cookies,
        @Nullable AuthManager logins,
        @Nullable DNSCacheManager dns) {

    /** Of two managers of one kind JMeter's own requests take the outer, unlike a Vaadin session. */
    static ConfigsInScope of(List<ConfigTestElement> configs, boolean nearestWins) {
        List<ConfigTestElement> headerSources = new ArrayList<>();
        List<ConfigTestElement> stock = new ArrayList<>();
        CookieManager cookies = null;
        AuthManager logins = null;
        DNSCacheManager dns = null;
        for (ConfigTestElement config : configs) {
            if (config instanceof HeaderManager || config instanceof HttpDefaults) {
                headerSources.add(config);
            } else if (config instanceof CookieManager found) {
                cookies = nearestWins && cookies != null ? cookies : found;
            } else if (config instanceof AuthManager found) {
                logins = nearestWins && logins != null ? logins : found;
            } else if (config instanceof DNSCacheManager found) {
                dns = nearestWins && dns != null ? dns : found;
            } else if (StockDefaults.areIn(config)) {
                stock.add(config);
            }
        }
        return new ConfigsInScope(List.copyOf(headerSources), List.copyOf(stock), cookies, logins, dns);
    }

    /** Elements with equal settings are equal, and slow to compare, hence the identity. */
    @SuppressWarnings("ReferenceEquality")
    static boolean areSame(List<ConfigTestElement> one, List<ConfigTestElement> other) {
        if (one == other) {
            return true;
        }
        boolean same = one.size() == other.size();
        for (int at = 0; same && at < one.size(); at++) {
            same = one.get(at) == other.get(at);
        }
        return same;
    }
}
