package dev.proofload.services.calculator;

import dev.proofload.services.Options;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.regex.Pattern;

/** Four operations over HTTP. Every reply is 200, even to input that makes no sense. */
public final class Calculator {
    private static final Pattern FRACTION = Pattern.compile("[.eE]");

    private record Operation(String path, LongBinaryOperator whole, DoubleBinaryOperator fractional) {
        String apply(String left, String right) {
            try {
                return FRACTION.matcher(left + right).find()
                        ? String.valueOf(fractional.applyAsDouble(Double.parseDouble(left), Double.parseDouble(right)))
                        : String.valueOf(whole.applyAsLong(Long.parseLong(left), Long.parseLong(right)));
            } catch (NumberFormatException | ArithmeticException e) {
                return "error input";
            }
        }
    }

    private Calculator() {}

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        WrongAnswers wrong = new WrongAnswers(options, web);
        for (Operation operation : List.of(
                new Operation("/add", (a, b) -> a + b, (a, b) -> a + b),
                new Operation("/substract", (a, b) -> a - b, (a, b) -> a - b),
                new Operation("/multiply", (a, b) -> a * b, (a, b) -> a * b),
                new Operation("/divide", (a, b) -> a / b, (a, b) -> a / b))) {
            web.on("GET", operation.path(), request -> {
                String answer = operation.apply(request.query("operand1"), request.query("operand2"));
                return Reply.text(200, wrong.isDue() ? anotherNumber(answer) : answer);
            });
        }
        web.listen(options.number("port", 8083), WebService.FEW_WORKERS);
    }

    private static String anotherNumber(String answer) {
        return answer.matches("42(\\.0)?") ? "43" : "42";
    }
}
