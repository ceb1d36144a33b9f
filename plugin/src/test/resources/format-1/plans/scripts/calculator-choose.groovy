// Chooses the next sum, and works out its answer by the calculator's rules.
import dev.proofload.jmeter.RunBinding
import dev.proofload.settings.BadInputException
import groovy.transform.CompileStatic
import org.apache.jmeter.threads.JMeterContext
import org.apache.jmeter.threads.JMeterVariables

@CompileStatic
static String choose(JMeterContext context) {
    JMeterVariables variables = context.variables
    SplittableRandom random = (SplittableRandom) variables.getObject('random')
    if (random == null) {
        random = new SplittableRandom(
                (long) Objects.hash(variables.get('seed'), RunBinding.current().engineIndex(), context.threadNum))
        variables.putObject('random', random)
    }
    String operation = operation(variables.get('operator').trim().toLowerCase(Locale.ROOT), random)
    String left = variables.get('operand1') ?: operand(random)
    String right = variables.get('operand2') ?: operand(random)
    String answer = answer(operation, left, right)
    variables.put('operation', operation)
    variables.put('left', URLEncoder.encode(left, 'UTF-8'))
    variables.put('right', URLEncoder.encode(right, 'UTF-8'))
    variables.put('answer', answer)
    return answer
}

@CompileStatic
static String operation(String operator, SplittableRandom random) {
    List<String> operations = ['add', 'substract', 'multiply', 'divide']
    if (operator == 'all') {
        return operations[random.nextInt(operations.size())]
    }
    String operation = operator == 'subtract' ? 'substract' : operator
    if (!operations.contains(operation)) {
        RunBinding.current().refuse(new BadInputException(
                'Parameter operator: found "' + operator + '", expected all, ' + operations.join(', ') + '.'))
    }
    return operation
}

/** Up to a million either way, and one in four with a fraction. */
@CompileStatic
static String operand(SplittableRandom random) {
    long digits = random.nextLong(-1_000_000L, 1_000_001L)
    return BigDecimal.valueOf(digits, random.nextInt(4) == 0 ? 2 : 0).toPlainString()
}

@CompileStatic
static String answer(String operation, String left, String right) {
    String both = left + right
    try {
        return both.contains('.') || both.toLowerCase(Locale.ROOT).contains('e')
                ? Double.toString(fractional(operation, Double.parseDouble(left), Double.parseDouble(right)))
                : Long.toString(whole(operation, Long.parseLong(left), Long.parseLong(right)))
    } catch (NumberFormatException | ArithmeticException ignored) {
        return 'error input'
    }
}

@CompileStatic
static long whole(String operation, long left, long right) {
    switch (operation) {
        case 'add': return left + right
        case 'substract': return left - right
        case 'multiply': return left * right
        default: return left.intdiv(right).longValue()
    }
}

@CompileStatic
static double fractional(String operation, double left, double right) {
    switch (operation) {
        case 'add': return left + right
        case 'substract': return left - right
        case 'multiply': return left * right
        default: return left / right
    }
}

choose((JMeterContext) ctx)
