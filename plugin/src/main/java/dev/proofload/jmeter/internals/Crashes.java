package dev.proofload.jmeter.internals;

import dev.proofload.results.Finding;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.assertions.Assertion;
import org.apache.jmeter.control.Controller;
import org.apache.jmeter.engine.PreCompiler;
import org.apache.jmeter.engine.event.LoopIterationListener;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.functions.Function;
import org.apache.jmeter.processor.PostProcessor;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.timers.Timer;
import org.apache.jmeter.util.BeanShellTestElement;
import org.apache.jmeter.util.ScriptingTestElement;

/**
 * Tells which log entries mean that a part of the plan failed without failing a sample. It goes by the kind of class
 * that logs, so a script's own {@code log.error}, whose logger carries the element's name, is none. Safe for any thread.
 */
public final class Crashes {
    private static final List<Class<?>> ONLY_LOG = List.of(
            Function.class,
            Controller.class,
            PreProcessor.class,
            PostProcessor.class,
            Timer.class,
            LoopIterationListener.class,
            ScriptingTestElement.class,
            BeanShellTestElement.class,
            PreCompiler.class);

    /** The first two fail their sample, and a group's failure shows in its load. */
    private static final List<Class<?>> SEEN_OTHERWISE =
            List.of(Sampler.class, Assertion.class, AbstractThreadGroup.class);

    /** These log for a reply that merely is not what they look for, for a sampler's script, or because the plan asks. */
    private static final Pattern HARMLESS_SOURCE =
            Pattern.compile("(?i)json|XPath2?Extractor|AnchorModifier|LogFunction|\\.jmeter\\.util\\.");

    /** JMeter often logs an exception as a warning, and only as text. */
    private static final Pattern FAILURE =
            Pattern.compile("\\w\\.\\w*(Exception|Error)\\b|^Error while|^Could not read");

    private final Map<String, Boolean> sources = new ConcurrentHashMap<>();

    public static Finding finding(String place, String cause) {
        return Finding.inconclusive(
                "element-crashed",
                "An element failed" + place + " without failing a sample, so the plan did not run as written: "
                        + shorten(cause));
    }

    public static String shorten(String text) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text), 500);
    }

    public static boolean isUsersDeath(LogTap.Entry entry) {
        return isOfAUsersLoop(entry) && entry.message().startsWith(JMeterTexts.USER_DIED);
    }

    /** Call on the thread that logs the entry. */
    public boolean isOfAUser(LogTap.Entry entry) {
        if (!isOfAUsersLoop(entry)) {
            // Off the users' threads JMeter evaluates fields too early for their variables, which does no harm.
            return JMeterContextService.getContext().getThread() != null && include(entry);
        }
        Throwable thrown = entry.thrown();
        // An assertion that throws fails its sample.
        return isUsersDeath(entry)
                ? thrown != null && ExceptionUtils.getStackTrace(thrown).contains(CompoundVariable.class.getName())
                : !entry.message()
                        .startsWith(JMeterTexts.ASSERTION_THREW, entry.message().indexOf(' '));
    }

    /** Call on the thread that logs the entry. As elements start, JMeter evaluates their fields too, which is not meant. */
    public boolean isInPlansVariables(LogTap.Entry entry) {
        return include(entry)
                && StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().equals(PreCompiler.class.getName())));
    }

    private static boolean isOfAUsersLoop(LogTap.Entry entry) {
        return entry.error() && entry.source().equals(JMeterThread.class.getName());
    }

    private boolean include(LogTap.Entry entry) {
        boolean failure = entry.error()
                || (entry.source().startsWith("org.apache.jmeter.")
                        && FAILURE.matcher(entry.text()).find())
                || (entry.thrown() != null && entry.source().contains(".functions."));
        if (!failure) {
            return false;
        }
        // Not computeIfAbsent, since loading a class may log.
        Boolean known = sources.get(entry.source());
        boolean onlyLogs = known == null ? onlyLogs(entry.source()) : known;
        sources.put(entry.source(), onlyLogs);
        return onlyLogs;
    }

    private static boolean onlyLogs(String source) {
        if (HARMLESS_SOURCE.matcher(source).find()) {
            return false;
        }
        try {
            Class<?> type = Class.forName(source, false, Thread.currentThread().getContextClassLoader());
            return type.getPackageName().equals(Function.class.getPackageName())
                    || (ONLY_LOG.stream().anyMatch(kind -> kind.isAssignableFrom(type))
                            && SEEN_OTHERWISE.stream().noneMatch(kind -> kind.isAssignableFrom(type)));
        } catch (ClassNotFoundException | LinkageError notAClass) {
            return false;
        }
    }
}
