package dev.proofload.plan;

import com.thoughtworks.xstream.mapper.CannotResolveClassException;
import dev.proofload.jmeter.internals.PrivateField;
import dev.proofload.settings.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.control.IncludeController;
import org.apache.jmeter.control.ReplaceableController;
import org.apache.jmeter.control.TestFragmentController;
import org.apache.jmeter.exceptions.IllegalUserActionException;
import org.apache.jmeter.gui.tree.JMeterTreeModel;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;
import org.apache.jorphan.util.JMeterStopTestException;
import org.slf4j.LoggerFactory;

/**
 * Loads a plan as {@code jmeter -n} does, in a JVM where JMeter's properties are set. It refuses what JMeter would only
 * log before running the rest: an included plan or a class that is missing.
 */
public final class PlanLoader {
    private static final int DEEPEST_INCLUDE = 20;

    /** Where Java samplers, backend listeners and JDBC connections name a class. */
    private static final List<String> CLASS_PROPERTIES = List.of("classname", "driver");

    private PlanLoader() {}

    /** The tree for the engine: disabled elements are gone, and modules and included plans are in place. */
    public static HashTree load(Path plan) {
        FileServer.getFileServer().setBaseForScript(plan.toFile());
        HashTree tree = read(plan.toFile(), PlanLoader::decodeAndLoad);
        if (tree.isEmpty() || !(tree.getArray()[0] instanceof TestPlan root) || !root.isEnabled()) {
            throw new BadInputException(plan + " has no enabled Test Plan element, so there is nothing to run.");
        }
        // Jars that the plan lists itself join the class path only when the run starts.
        check(tree, root.getTestPlanClasspath().isBlank(), 0);
        resolveModules(tree);
        try {
            return JMeter.convertSubTree(tree, true);
        } catch (StackOverflowError e) {
            throw new BadInputException(plan + " has a Module Controller whose target holds that same controller.");
        }
    }

    /** For a plan that JMeter has loaded itself, and would run without the parts that it could not find. */
    public static void requireIncludedPlans(HashTree tree) {
        check(tree, false, 0);
    }

    /** As an Include Controller will read it. */
    private static HashTree read(File file) {
        return read(file, SaveService::loadTree);
    }

    /** JMeter's own loading takes only a file, and only in UTF-8. A plan that PowerShell has edited is in UTF-16. */
    private static HashTree decodeAndLoad(File file) throws IOException {
        byte[] text = PlanFormats.jmxOf(file.toPath()).getBytes(StandardCharsets.UTF_8);
        return PrivateField.LOADED_TREE.require(
                SaveService.loadElement(new ByteArrayInputStream(text)), HashTree.class);
    }

    private static HashTree read(File file, FailableFunction<File, HashTree, Exception> loader) {
        try {
            return loader.apply(file);
        } catch (BadInputException e) {
            throw e;
        } catch (Exception e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            if (cause instanceof CannotResolveClassException || cause instanceof ClassNotFoundException) {
                throw missingClass(file.getName(), String.valueOf(cause.getMessage()));
            }
            throw new BadInputException("JMeter cannot load " + file + ": " + ExceptionUtils.getMessage(cause), e);
        }
    }

    private static void check(HashTree tree, boolean classesToo, int includeDepth) {
        for (Object node : tree.list()) {
            if (node instanceof TestElement element && element.isEnabled()) {
                if (classesToo) {
                    CLASS_PROPERTIES.forEach(property -> checkClass(element, element.getPropertyAsString(property)));
                }
                if (element instanceof IncludeController include
                        && !include.getIncludePath().isBlank()) {
                    check(included(include, includeDepth), classesToo, includeDepth + 1);
                }
                check(tree.getTree(node), classesToo, includeDepth);
            }
        }
    }

    private static HashTree included(IncludeController include, int depth) {
        String place = "Include Controller \"" + include.getName() + "\"";
        File file = new File(
                (JMeterUtils.getPropDefault("includecontroller.prefix", "") + include.getIncludePath()).strip());
        if (!file.exists() && !file.isAbsolute()) {
            file = new File(FileServer.getFileServer().getBaseDir(), include.getIncludePath());
        }
        if (!file.isFile()) {
            throw new BadInputException(place + ": there is no file " + file + ".");
        }
        if (depth == DEEPEST_INCLUDE) {
            throw new BadInputException(
                    place + ": includes are over " + depth + " deep. Does " + file + " include itself?");
        }
        HashTree included = read(file);
        SearchByClass<TestFragmentController> fragments = new SearchByClass<>(TestFragmentController.class);
        included.traverse(fragments);
        if (fragments.getSearchResults().isEmpty()) {
            throw new BadInputException(
                    place + ": " + file + " has no Test Fragment, and JMeter includes nothing else of a plan.");
        }
        return included;
    }

    private static void checkClass(TestElement element, String name) {
        if (name.matches("\\w+(\\.\\w+)+")) {
            try {
                Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                throw missingClass("The element \"" + element.getName() + "\"", name);
            }
        }
    }

    private static BadInputException missingClass(String user, String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String source = lowerCase.startsWith("kg.apc.") || lowerCase.startsWith("com.blazemeter.")
                ? " It comes from a plugin listed at jmeter-plugins.org."
                : "";
        return new BadInputException(user + " needs the class " + name + ", which this JMeter does not have." + source
                + " Add the plugin's jar, or a folder of jars, with --lib PATH, or use a JMeter that has it with"
                + " --jmeter-home DIR.");
    }

    // The constructor that needs no GUI is deprecated, and JMeter's own command line uses it.
    @SuppressWarnings("deprecation")
    private static void resolveModules(HashTree tree) {
        SearchByClass<ReplaceableController> controllers = new SearchByClass<>(ReplaceableController.class);
        tree.traverse(controllers);
        JMeterTreeModel model = new JMeterTreeModel(new Object());
        JMeterTreeNode root = (JMeterTreeNode) model.getRoot();
        try {
            model.addSubTree(tree, root);
        } catch (IllegalUserActionException e) {
            throw new BadInputException("JMeter refuses the plan's structure: " + e.getMessage(), e);
        }
        for (ReplaceableController controller : controllers.getSearchResults()) {
            try {
                controller.resolveReplacementSubTree(root);
            } catch (JMeterStopTestException noTarget) {
                // The run refuses it, unless it is in a part of the plan that is disabled.
                LoggerFactory.getLogger(PlanLoader.class).info("{}", noTarget.getMessage());
            }
        }
    }
}
