package dev.proofload.bookstore.data;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Customer {
    @Id
    private long id;

    private String name = "";
    private String city = "";

    protected Customer() {}

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    public String city() {
        return city;
    }
}
