package dev.proofload.http.jmeter;

import dev.proofload.net.Cookies;
import dev.proofload.settings.Expressions;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.jmeter.protocol.http.control.Cookie;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.testelement.property.CollectionProperty;
import org.jspecify.annotations.Nullable;

/**
 * The cookies in a user's Cookie Manager, where JMeter's own requests and scripts find them too. The manager takes
 * microseconds for each cookie, so its answer is kept while the address and the cookies stay the same. For one thread.
 */
final class ManagedCookies implements Cookies {
    private final CookieManager manager;
    private final List<Seen> seen = new ArrayList<>(0);
    private @Nullable URI url;
    private @Nullable String header;
    private long validUntil;
    private boolean allAtRoot;

    private record Seen(Cookie cookie, String value) {}

    ManagedCookies(CookieManager manager) {
        this.manager = manager;
    }

    CookieManager manager() {
        return manager;
    }

    @Override
    public @Nullable String headerFor(URI address) {
        CollectionProperty all = manager.getCookies();
        if (all.size() == 0) {
            return null;
        }
        if (!getsTheSame(address) || System.currentTimeMillis() >= validUntil || haveChanged(all)) {
            remember(all);
            url = address;
            header = manager.getCookieHeaderForURL(HttpResult.url(address));
        }
        return header;
    }

    @Override
    public void store(URI address, String setCookie) {
        manager.addCookieFromHeader(setCookie, HttpResult.url(address));
    }

    /** For a request that says itself which cookies it carries. */
    Cookies onlyStoring() {
        return new Cookies() {
            @Override
            public @Nullable String headerFor(URI address) {
                return null;
            }

            @Override
            public void store(URI address, String setCookie) {
                ManagedCookies.this.store(address, setCookie);
            }
        };
    }

    /** Goes back to the cookies that were typed into the manager. Only a manager that clears itself shows those. */
    void clear() {
        CookieManager fresh = (CookieManager) manager.clone();
        fresh.setControlledByThread(false);
        fresh.setClearEachIteration(true);
        fresh.testIterationStart(null);
        manager.setProperty(fresh.getCookies());
    }

    private boolean getsTheSame(URI address) {
        return url != null
                && address.getScheme().equals(url.getScheme())
                && Objects.equals(address.getRawAuthority(), url.getRawAuthority())
                && (allAtRoot || Objects.equals(address.getRawPath(), url.getRawPath()));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two cookies costs as much as formatting them.
    private boolean haveChanged(CollectionProperty all) {
        boolean changed = all.size() != seen.size();
        for (int at = 0; at < seen.size() && !changed; at++) {
            Seen last = seen.get(at);
            changed = all.get(at).getObjectValue() != last.cookie()
                    || !last.cookie().getValue().equals(last.value());
        }
        return changed;
    }

    private void remember(CollectionProperty all) {
        long now = System.currentTimeMillis();
        seen.clear();
        validUntil = Long.MAX_VALUE;
        allAtRoot = true;
        for (int at = 0; at < all.size(); at++) {
            Cookie cookie = (Cookie) all.get(at).getObjectValue();
            seen.add(new Seen(cookie, cookie.getValue()));
            allAtRoot &= cookie.getPath().equals("/");
            if (Expressions.occurIn(cookie.getName() + cookie.getValue() + cookie.getDomain() + cookie.getPath())) {
                validUntil = 0;
            } else if (cookie.getExpiresMillis() > now) {
                validUntil = Math.min(validUntil, cookie.getExpiresMillis());
            }
        }
    }
}
