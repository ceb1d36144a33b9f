package dev.proofload.jmeter.internals;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.testelement.property.FunctionProperty;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;
import org.apache.jmeter.threads.TestCompiler;
import org.apache.jorphan.collections.SearchByClass;

/** What JMeter works out from each user's copy of the plan before its first loop. */
public final class CompiledPlan {
    private CompiledPlan() {}

    /** Frees what the user will never need. For its own thread. With a JMeter that lacks the fields, it frees nothing. */
    public static void trim(JMeterThread user) {
        PrivateField.USER_COMPILER.read(user, TestCompiler.class).ifPresent(CompiledPlan::trimPackages);
        SearchByClass<GenericController> controllers = new SearchByClass<>(GenericController.class);
        user.getTestTree().traverse(controllers);
        for (GenericController controller : controllers.getSearchResults()) {
            PrivateField.CONTROLLER_CHILDREN
                    .read(controller, IdentityHashMap.class)
                    .ifPresent(children -> PrivateField.CONTROLLER_CHILDREN.write(controller, fitted(children)));
        }
    }

    private static void trimPackages(TestCompiler compiler) {
        Map<?, ?> transactions = packages(PrivateField.TRANSACTION_PACKAGES, compiler);
        transactions.keySet().removeIf(CompiledPlan::neverMakesAParent);
        for (Object each : packages(PrivateField.SAMPLER_PACKAGES, compiler).values()) {
            SamplePackage scope = (SamplePackage) each;
            for (List<?> list : List.of(scope.getConfigs(), scope.getSampleListeners(), scope.getTimers())) {
                if (list instanceof ArrayList<?> withRoom) {
                    withRoom.trimToSize();
                }
            }
        }
    }

    private static Map<?, ?> packages(PrivateField field, TestCompiler compiler) {
        return field.read(compiler, IdentityHashMap.class).orElseGet(IdentityHashMap::new);
    }

    /** Only a parent sample is run with the transaction's package, which takes 1 KB. */
    private static boolean neverMakesAParent(Object controller) {
        return controller instanceof TransactionController transaction
                && transaction.getClass() == TransactionController.class
                && !(transaction.getProperty("TransactionController.parent") instanceof FunctionProperty)
                && !transaction.isGenerateParentSample();
    }

    private static IdentityHashMap<?, ?> fitted(IdentityHashMap<?, ?> map) {
        IdentityHashMap<Object, Object> fitted = new IdentityHashMap<>(map.size());
        fitted.putAll(map);
        return fitted;
    }
}
