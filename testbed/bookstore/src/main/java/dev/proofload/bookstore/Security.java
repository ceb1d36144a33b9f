package dev.proofload.bookstore;

import com.vaadin.flow.spring.security.VaadinAwareSecurityContextHolderStrategyConfiguration;
import com.vaadin.flow.spring.security.VaadinSecurityConfigurer;
import dev.proofload.bookstore.ui.LoginView;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.crypto.password.Pbkdf2PasswordEncoder;
import org.springframework.security.crypto.password.Pbkdf2PasswordEncoder.SecretKeyFactoryAlgorithm;
import org.springframework.security.web.SecurityFilterChain;

@Configuration(proxyBeanMethods = false)
@Import(VaadinAwareSecurityContextHolderStrategyConfiguration.class)
class Security {
    private static final int SALT_BYTES = 16;
    /** Far too few for real passwords: the demo hashes 1,000 at start-up and shares its CPU with the load. */
    private static final int HASH_ROUNDS = 32;

    @Bean
    SecurityFilterChain filterChain(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(
                        requests -> requests.requestMatchers("/actuator/**").permitAll())
                .csrf(csrf -> csrf.ignoringRequestMatchers("/actuator/faults/**"))
                .with(VaadinSecurityConfigurer.vaadin(), vaadin -> vaadin.loginView(LoginView.class))
                .build();
    }

    @Bean
    PasswordEncoder passwordEncoder() {
        return new Pbkdf2PasswordEncoder("", SALT_BYTES, HASH_ROUNDS, SecretKeyFactoryAlgorithm.PBKDF2WithHmacSHA256);
    }

    @Bean
    UserDetailsService accounts(JdbcClient database) {
        return username -> database.sql("select password_hash from account where username = ?")
                .param(username)
                .query(String.class)
                .optional()
                .map(hash -> User.withUsername(username)
                        .password(hash)
                        .roles("SALES")
                        .build())
                .orElseThrow(() -> new UsernameNotFoundException(username));
    }
}
