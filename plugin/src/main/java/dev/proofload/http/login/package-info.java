/** Basic, bearer and OAuth2 logins, and when a token is renewed. */
package dev.proofload.http.login;
