package dev.proofload.fork;

import dev.proofload.process.Child;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.EnvironmentNames;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Forks JMeter with this build of the plugin.
 *
 * @param libraries further jars, and folders of jars or classes
 * @param heap the largest heap, such as 4g, or empty for Java's default
 * @param consoleFile takes what JMeter prints, for a brief run beside others
 */
public record JMeterLauncher(
        Home home, JMeterInstall install, List<Path> libraries, String heap, Optional<Path> consoleFile) {
    /** Time for an interrupted run to finish its samples and write its results. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final Path HERE = Path.of("").toAbsolutePath();

    /** Checks what the user gave. Without {@code jmeterHome}, JMeter is the one that Proofload ships. */
    public static JMeterLauncher of(Home home, @Nullable Path jmeterHome, List<Path> libraries, String heap) {
        for (Path library : libraries) {
            if (!Files.exists(library)) {
                throw new BadInputException("--lib: there is no jar or folder " + library.toAbsolutePath() + ".");
            }
        }
        if (!heap.matches("([1-9]\\d*[mMgG])?")) {
            throw new BadInputException("--heap: found \"" + heap + "\", expected a size such as 512m or 4g.");
        }
        JMeterInstall install = jmeterHome == null ? new JMeterInstall(home.root()) : JMeterInstall.checked(jmeterHome);
        return new JMeterLauncher(
                home, install, libraries.stream().map(Path::toAbsolutePath).toList(), heap, Optional.empty());
    }

    /** The same for brief runs beside others: JMeter appends its console to this file, and is tuned to start cheaply. */
    public JMeterLauncher inBackground(Path console) {
        return new JMeterLauncher(home, install, libraries, heap, Optional.of(console));
    }

    /** Has this main class run a plan without a GUI, and returns JMeter's exit status. */
    public int run(Class<?> main, Path plan, Path log, Map<String, String> properties) {
        Optional<ClassData> classData = classData();
        List<String> options = classData.map(ClassData::listOption).stream().toList();
        Runnable cleanUp =
                () -> classData.filter(unused -> Child.isShuttingDown()).ifPresent(ClassData::dropList);
        try (Child jmeter = start(options, main, List.of(plan.toString(), log.toString()), properties, HERE, cleanUp)) {
            return jmeter.awaitExit();
        }
    }

    /** Call after the last {@link #run}. Now and then it takes seconds, to make later commands start sooner. */
    public void archiveClasses() {
        classData().ifPresent(ClassData::update);
    }

    /** Opens the GUI, and returns its exit status once it is closed. */
    public int gui(@Nullable Path plan, Path log, Map<String, String> properties) {
        List<String> arguments = new ArrayList<>(List.of("-j", log.toString()));
        if (plan != null) {
            arguments.addAll(List.of("-t", plan.toString()));
        }
        try (Child jmeter = start(GuiMain.class, arguments, properties, HERE, () -> {})) {
            return jmeter.awaitExit();
        }
    }

    /** Starts a main class with JMeter on its class path, and the properties on its standard input. */
    public Child start(
            Class<?> main, List<String> arguments, Map<String, String> given, Path workingFolder, Runnable cleanUp) {
        return start(List.of(), main, arguments, given, workingFolder, cleanUp);
    }

    private Child start(
            List<String> options,
            Class<?> main,
            List<String> arguments,
            Map<String, String> given,
            Path workingFolder,
            Runnable cleanUp) {
        Properties effective = install.properties();
        effective.putAll(given);
        List<Path> searched = new ArrayList<>(libraries);
        searched.addAll(paths(effective, "search_paths", ";"));
        if (!install.root().equals(home.root())) {
            searched.add(home.pluginJar());
        }
        if (!install.hasPrometheusPlugin()) {
            searched.add(home.prometheusPluginJar());
        }
        Properties handed = new Properties();
        handed.putAll(given);
        // The command has taken from the environment what this run should have.
        handed.setProperty(EnvironmentNames.IS_READ, "false");
        handed.setProperty("search_paths", join(searched.stream(), ";"));

        List<String> command = new ArrayList<>(List.of(Home.java(), "@" + home.javaOptions()));
        classData().ifPresent(classData -> command.addAll(classData.useOptions()));
        command.addAll(options);
        command.addAll(CompilerOptions.forCores(Runtime.getRuntime().availableProcessors()));
        command.addAll(ClassData.OBJECT_LAYOUT);
        if (Runtime.version().feature() >= 24) {
            // Otherwise Java warns on every run about XStream, with which JMeter reads plans.
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        if (consoleFile.isPresent()) {
            command.add("-XX:TieredStopAtLevel=1");
        }
        for (String variable : List.of("HEAP", "JVM_ARGS")) {
            command.addAll(List.of(StringUtils.split(System.getenv().getOrDefault(variable, ""))));
        }
        if (!heap.isEmpty()) {
            command.add("-Xmx" + heap);
        }
        command.addAll(
                List.of("-Djmeter.home=" + install.root(), "-cp", classPath(effective, searched), main.getName()));
        command.addAll(arguments);

        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .inheritIO()
                .redirectInput(ProcessBuilder.Redirect.PIPE);
        consoleFile.ifPresent(file ->
                builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile())));
        Child jmeter = Child.start(builder, GRACE, cleanUp);
        try {
            PropertyPipe.send(handed, jmeter.input());
        } catch (IOException endedAtOnce) {
            // Java has already said why, for instance that it cannot have this heap.
            jmeter.awaitExit();
        }
        return jmeter;
    }

    /** One flat class path, which stands in for the class loader of JMeter's launcher. */
    private String classPath(Properties properties, List<Path> searched) {
        Stream<Path> added = Stream.of(
                        searched,
                        paths(properties, "user.classpath", File.pathSeparator),
                        paths(properties, "plugin_dependency_paths", ";"))
                .flatMap(List::stream)
                .flatMap(path -> Stream.concat(Stream.of(path), Home.filesIn(path, ".jar").stream()));
        return join(Stream.concat(ownJars().stream(), added).distinct(), File.pathSeparator);
    }

    private List<Path> ownJars() {
        return Stream.concat(install.jars().stream(), Stream.of(home.pluginJar()))
                .toList();
    }

    private Optional<ClassData> classData() {
        return install.root().equals(home.root()) ? ClassData.of(home, ownJars()) : Optional.empty();
    }

    private static List<Path> paths(Properties properties, String name, String separator) {
        return Stream.of(StringUtils.split(properties.getProperty(name, ""), separator))
                .map(Path::of)
                .toList();
    }

    private static String join(Stream<Path> paths, String separator) {
        return paths.map(Path::toString).collect(Collectors.joining(separator));
    }
}
