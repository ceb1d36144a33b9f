package dev.proofload.gallery;

import java.util.List;
import java.util.stream.IntStream;

/** Made-up people, the same in every run. */
public record Person(int number, String name, String city) {
    public static final List<String> CITIES = List.of("Cork", "Lyon", "Oslo", "Porto", "Turku");

    public static List<Person> first(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> new Person(number, "Person " + number, CITIES.get((number - 1) % CITIES.size())))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
