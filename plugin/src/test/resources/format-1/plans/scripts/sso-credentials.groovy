// Writes the administrator's credentials as JSON, whatever characters they hold.
import com.fasterxml.jackson.databind.ObjectMapper
import dev.proofload.jmeter.RunBinding
import dev.proofload.settings.BadInputException
import groovy.transform.CompileStatic
import org.apache.jmeter.threads.JMeterContext

@CompileStatic
static void writeCredentials(JMeterContext context) {
    String email = context.variables.get('adminEmail')
    String password = context.variables.get('adminPassword')
    if (email.isEmpty() || password.isEmpty()) {
        RunBinding.current().refuse(new BadInputException(
                'Banning needs an administrator: give the parameters adminEmail and adminPassword.'))
        context.thread.stop()
    }
    context.variables.put('credentials', new ObjectMapper().writeValueAsString([email: email, password: password]))
}

writeCredentials((JMeterContext) ctx)
