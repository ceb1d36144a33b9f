package dev.proofload.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;

/** Random plans against a server with planted faults. Counts and verdict must be those that its own log gives. */
class RandomPlansTest {
    private enum Answer {
        RIGHT,
        WRONG,
        UNAVAILABLE
    }

    private record Line(String label, Answer answer) {
        boolean failed() {
            return answer != Answer.RIGHT;
        }
    }

    /** Limits, and whether a log keeps within them. */
    private record Allowance(String text, Predicate<List<Line>> holds) {}

    @Property(tries = 25, seed = "15", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void theRunAgreesWithTheServersLog(@ForAll long seed) throws Exception {
        check(seed);
    }

    @Tag("release")
    @Property(tries = 400, seed = "16", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void manyMoreRunsAgreeWithTheServersLog(@ForAll long seed) throws Exception {
        check(seed);
    }

    private static void check(long seed) throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<Line> log = new CopyOnWriteArrayList<>();
        Path folder = Files.createTempDirectory("rows");
        try (WebServer server = new WebServer()) {
            RandomPlan plan = new RandomPlan(random, serve(server, random, log), folder);
            Allowance limits = allowance(random, plan.groups.get(0).lastLabel());

            // A smoke run is not judged by the generator's lag, which no log shows.
            Outcome run = Engine.run(plan.tree(), "limits=" + limits.text(), "proofload.smoke=true");

            String story = plan + "\n" + limits.text() + "\n" + run.console();
            assertCounts(run, plan, log, story);
            String verdict = verdictOf(plan, limits, log);
            assertThat(run.verdict()).as(story).isEqualTo(verdict);
            Statistics.collect(verdict);
            Statistics.coverage(seen -> List.of("pass", "fail", "inconclusive")
                    .forEach(each -> seen.check(each).count(times -> times > 0)));
        } finally {
            PathUtils.delete(folder);
        }
    }

    /** A fault depends only on the label, the user and its count of that request, so the order of threads changes none. */
    private static String serve(WebServer server, Random random, List<Line> log) throws IOException {
        long faults = random.nextLong();
        int oneIn = List.of(5, 15, 40, 1_000_000).get(random.nextInt(4));
        Map<String, Integer> counts = new ConcurrentHashMap<>();
        ThreadLocal<Answer> answer = new ThreadLocal<>();
        return server.page("/", exchange -> answer.get() == Answer.UNAVAILABLE ? 503 : 200, exchange -> {
            String asker = exchange.getRequestURI().getQuery();
            int draw = new SplittableRandom(faults + (asker + " " + counts.merge(asker, 1, Integer::sum)).hashCode())
                    .nextInt(2 * oneIn);
            answer.set(draw == 0 ? Answer.WRONG : draw == 1 ? Answer.UNAVAILABLE : Answer.RIGHT);
            log.add(new Line(StringUtils.substringBefore(asker, "-"), answer.get()));
            return answer.get() == Answer.RIGHT ? "right" : "sorry";
        });
    }

    private static Allowance allowance(Random random, String label) {
        int most = 1 + random.nextInt(8);
        Predicate<List<Line>> few = log -> count(log, Line::failed) <= most;
        Predicate<List<Line>> noneWrong = log -> count(log, line -> line.answer() == Answer.WRONG) == 0;
        List<Allowance> choices = List.of(
                new Allowance("", log -> count(log, Line::failed) == 0),
                new Allowance("errors <= " + most, few),
                new Allowance("errors < 33.3%", log -> count(log, Line::failed) < 0.333 * log.size()),
                new Allowance("errors <= 100%", log -> true),
                new Allowance("errors <= " + most + "; wrong == 0", few.and(noneWrong)),
                new Allowance("errors.status <= " + most, few.and(noneWrong)),
                new Allowance(
                        label + ": errors <= " + most,
                        few.and(log -> count(
                                        log,
                                        line -> line.failed() && !line.label().equals(label))
                                == 0)));
        return choices.get(random.nextInt(choices.size()));
    }

    private static void assertCounts(Outcome run, RandomPlan plan, List<Line> log, String story) {
        assertThat(run.total().path("count").asLong()).as(story).isEqualTo(log.size());
        assertThat(run.total().path("errors").asLong()).as(story).isEqualTo(count(log, Line::failed));
        assertThat(countAt(run, "/errorKinds/status"))
                .as(story)
                .isEqualTo(count(log, line -> line.answer() == Answer.UNAVAILABLE));
        for (int index = 0; index < plan.groups.size(); index++) {
            RandomPlan.Group group = plan.groups.get(index);
            for (String label : group.labels()) {
                assertThat(List.of(
                                countAt(run, "/labels/" + label + "/count"),
                                countAt(run, "/labels/" + label + "/errors")))
                        .as(label + " in " + story)
                        .containsExactly(
                                count(log, line -> line.label().equals(label)),
                                count(log, line -> line.label().equals(label) && line.failed()));
            }
            JsonNode load = run.summary().at("/load/groups/" + index);
            assertThat(load.path("loops").asLong()).as(story).isEqualTo(wholeLoops(group, log));
            assertThat(load.path("neverRan"))
                    .as(story)
                    .map(JsonNode::asText)
                    .isEqualTo(group.labels().stream()
                            .filter(label -> count(log, line -> line.label().equals(label)) == 0)
                            .toList());
        }
    }

    private static String verdictOf(RandomPlan plan, Allowance limits, List<Line> log) {
        if (!limits.holds().test(log) || log.stream().allMatch(Line::failed)) {
            return "fail";
        }
        boolean testStopped = plan.groups.stream()
                .anyMatch(group -> group.onError().equals("stoptest")
                        && count(log, line -> line.failed() && group.labels().contains(line.label())) > 0);
        for (RandomPlan.Group group : plan.groups) {
            long planned = (long) group.users() * group.loops();
            boolean cutShort =
                    (testStopped || group.quitsOnError()) && 10 * (planned - wholeLoops(group, log)) > planned;
            if (cutShort || group.crashes()) {
                return "inconclusive";
            }
        }
        return "pass";
    }

    /** A loop is over at its last step, or at a failure that starts the next. */
    private static long wholeLoops(RandomPlan.Group group, List<Line> log) {
        boolean skips = group.onError().equals("startnextloop");
        return count(
                log,
                line -> line.label().equals(group.lastLabel())
                        || (skips && line.failed() && group.labels().contains(line.label())));
    }

    private static long countAt(Outcome run, String pointer) {
        JsonNode figure = run.summary().at(pointer);
        return figure.isMissingNode() ? 0 : figure.asLong();
    }

    private static long count(List<Line> log, Predicate<Line> which) {
        return log.stream().filter(which).count();
    }
}
