package dev.proofload.gallery;

import com.vaadin.flow.spring.security.VaadinSecurityConfigurer;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;

/** Any name logs in with the password {@code pw-NAME}. With {@code gallery.provider}, that provider decides. */
@Configuration(proxyBeanMethods = false)
class Security {
    @Bean
    SecurityFilterChain filterChain(HttpSecurity http, @Value("${gallery.provider:}") String provider)
            throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/journal/**", "/assets/**", "/error")
                        .permitAll()
                        .requestMatchers("/api/**")
                        .authenticated())
                .with(VaadinSecurityConfigurer.vaadin(), vaadin -> {
                    if (provider.isEmpty()) {
                        vaadin.loginView(LoginView.class);
                    } else {
                        vaadin.oauth2LoginPage("/oauth2/authorization/" + provider);
                    }
                })
                .build();
    }

    @Bean
    UserDetailsService accounts() {
        return name ->
                User.withUsername(name).password("pw-" + name).roles("USER").build();
    }

    /** Keeps Spring from replacing a plain password by a slow hash. */
    @Bean
    PasswordEncoder plainPasswords() {
        return new PasswordEncoder() {
            @Override
            public String encode(CharSequence password) {
                return password.toString();
            }

            @Override
            public boolean matches(CharSequence given, String stored) {
                return stored.contentEquals(given);
            }
        };
    }
}
