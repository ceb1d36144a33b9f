// Hands the administrator's token to the other thread groups, and keeps it out of the results.
import dev.proofload.jmeter.RunBinding
import groovy.transform.CompileStatic
import org.apache.jmeter.threads.JMeterVariables
import org.apache.jmeter.util.JMeterUtils

@CompileStatic
static void shareToken(JMeterVariables variables) {
    String token = variables.get('token') ?: ''
    RunBinding.current().secrets().add(token)
    JMeterUtils.setProperty(variables.get('tag') + '.token', token)
}

shareToken((JMeterVariables) vars)
