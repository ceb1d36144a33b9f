// Holds the reply against the answer that calculator-choose.groovy worked out.
import groovy.transform.CompileStatic
import org.apache.commons.lang3.StringUtils
import org.apache.jmeter.assertions.AssertionResult as Outcome
import org.apache.jmeter.threads.JMeterContext
import org.apache.jmeter.threads.JMeterVariables

@CompileStatic
static void check(JMeterContext context, Outcome outcome) {
    JMeterVariables variables = context.variables
    String reply = context.previousResult.responseDataAsString.trim()
    String answer = variables.get('answer')
    if (context.previousResult.successful && reply != answer && !sameDouble(reply, answer)) {
        outcome.failure = true
        outcome.failureMessage = String.format(Locale.ROOT, 'Expected %s for %s of %s and %s, found "%s".',
                answer, variables.get('operation'), variables.get('left'), variables.get('right'),
                StringUtils.abbreviate(reply, 200))
    }
}

/** A double has several spellings, such as 1.0E10 and 10000000000. A long must match in every digit. */
@CompileStatic
static boolean sameDouble(String reply, String answer) {
    // Adding zero turns -0.0 into 0.0.
    return answer.contains('.') && reply.isDouble() &&
            Double.compare(Double.parseDouble(reply) + 0.0d, Double.parseDouble(answer) + 0.0d) == 0
}

check((JMeterContext) ctx, (Outcome) binding.getVariable('AssertionResult'))
