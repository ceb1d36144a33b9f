package dev.proofload.fork;

import dev.proofload.process.Child;
import dev.proofload.process.Home;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Archives of parsed and verified classes (Java's class-data sharing), with which the command and JMeter start in half
 * the time. Each run lists the classes that it loads, and the archives are made once it is over, so that this never
 * competes with the load. Java ignores an archive that does not fit its version or the jars, so a failure here only
 * makes a start slower, and is not reported. Commands that run at once may share the folder.
 */
final class ClassData {
    /** A user is mostly small objects, so their headers count. An archive fits only the layout that it was made for. */
    static final List<String> OBJECT_LAYOUT =
            Runtime.version().feature() >= 25 ? List.of("-XX:+UseCompactObjectHeaders") : List.of();

    /** Named by the launchers. */
    private static final String COMMAND_ARCHIVE = "command.jsa";

    private static final String PREFIX = "jmeter-";
    private static final String THIS_COMMAND =
            Long.toHexString(ThreadLocalRandom.current().nextLong());

    /** A protocol's client, or Groovy, brings more. Fewer do not repay making the archive again. */
    private static final int LEAST_NEW_CLASSES = 1200;

    /** The archives and lists of three JDKs. */
    private static final int MOST_FILES = 6;

    private static final Duration LONGEST_STEP = Duration.ofMinutes(1);

    private final Home home;
    private final Path folder;
    private final String classPath;
    private final Path archive;
    private final Path archived;
    private final Path loaded;

    private ClassData(Home home, Path folder, List<Path> jars) {
        this.home = home;
        this.folder = folder;
        classPath = jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        StringBuilder identity = new StringBuilder(Home.java()).append(Runtime.version());
        for (Path jar : jars) {
            identity.append(jar)
                    .append(jar.toFile().length())
                    .append(jar.toFile().lastModified());
        }
        String name = PREFIX + Integer.toHexString(identity.toString().hashCode());
        archive = folder.resolve(name + ".jsa");
        archived = folder.resolve(name + ".classes");
        loaded = folder.resolve(PREFIX + THIS_COMMAND + ".loaded");
    }

    /** For a JVM whose class path begins with these jars. Empty unless the launcher named a folder that can be written. */
    static Optional<ClassData> of(Home home, List<Path> jars) {
        return Optional.ofNullable(System.getProperty("proofload.cache"))
                .filter(name -> !name.isEmpty())
                .map(File::new)
                .filter(folder -> (folder.mkdirs() || folder.isDirectory()) && Files.isWritable(folder.toPath()))
                .map(folder -> new ClassData(home, folder.toPath().toAbsolutePath(), jars));
    }

    /** Java's options for using the archive. It would otherwise warn when, say, the heap is too large for it. */
    List<String> useOptions() {
        return Files.exists(archive) ? List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:disable") : List.of();
    }

    /** Java's option for listing the classes that {@link #update} reads. */
    String listOption() {
        return "-XX:DumpLoadedClassList=" + loaded;
    }

    /** Takes seconds if the last JMeter loaded many classes that are not archived, unless another command is at it. */
    void update() {
        try (FileChannel lock =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (Files.exists(loaded) && !Child.isShuttingDown() && lock.tryLock() != null) {
                updateArchives();
            }
        } catch (IOException | RuntimeException onlySlower) {
            // The next run tries again.
        } finally {
            dropList();
        }
    }

    void dropList() {
        FileUtils.deleteQuietly(loaded.toFile());
    }

    private void updateArchives() throws IOException {
        Set<String> classes = Files.exists(archived) ? read(archived) : new LinkedHashSet<>();
        int known = classes.size();
        classes.addAll(read(loaded));
        if (!System.getProperty("java.vm.info", "").contains("sharing")) {
            // It does not fit this command. While it is there, Java does not use the archive of its own classes either.
            FileUtils.deleteQuietly(folder.resolve(COMMAND_ARCHIVE).toFile());
        }
        if (classes.size() - known < LEAST_NEW_CLASSES) {
            return;
        }
        CompletableFuture<Void> command = CompletableFuture.runAsync(this::archiveCommand);
        Files.write(loaded, classes, StandardCharsets.ISO_8859_1);
        List<String> options = new ArrayList<>(List.of("@" + home.javaOptions(), "-cp", classPath));
        options.addAll(OBJECT_LAYOUT);
        dump(loaded, options, archive);
        if (!Child.isShuttingDown()) {
            // Also if Java refused, so that not every run tries again.
            Files.move(loaded, archived, StandardCopyOption.ATOMIC_MOVE);
        }
        command.join();
        Home.filesIn(folder, "").stream()
                .filter(file -> file.getFileName().toString().startsWith(PREFIX))
                .map(Path::toFile)
                .sorted(Comparator.comparingLong(File::lastModified).reversed())
                .skip(MOST_FILES)
                .forEach(FileUtils::deleteQuietly);
    }

    /** The trial checks a plan, and then starts nothing, since a file is where its results would go. */
    private void archiveCommand() {
        Path target = folder.resolve(COMMAND_ARCHIVE);
        if (Files.exists(target)) {
            return;
        }
        Path list = folder.resolve("command.classes");
        List<String> ownClassPath = List.of("-cp", System.getProperty("java.class.path"));
        List<String> trial = new ArrayList<>(ownClassPath);
        trial.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:DumpLoadedClassList=" + list));
        trial.addAll(List.of("-Dproofload.home=" + home.root(), "dev.proofload.cli.Main", "run", "http-ramp"));
        trial.add("--out=" + list);
        java(trial);
        try {
            dump(list, ownClassPath, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An archive appears whole or not at all, since Java trusts what is in it. */
    private static void dump(Path list, List<String> options, Path target) throws IOException {
        File partial = new File(target + "." + THIS_COMMAND);
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(
                List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + partial));
        try {
            if (java(arguments) && partial.setWritable(true)) {
                try (FileChannel written = FileChannel.open(partial.toPath(), StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(partial.toPath(), target, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            FileUtils.deleteQuietly(partial);
        }
    }

    /** Whether it succeeded. The environment's options are left out, since an agent or a collector may forbid a dump. */
    private static boolean java(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(Home.java()), arguments.stream())
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        try (Child java = Child.start(builder, Duration.ZERO, () -> {})) {
            return java.endsWithin(LONGEST_STEP) && java.awaitExit() == 0;
        }
    }

    /** Without the numbers of one list, and the classes of other loaders, which refer to them. A killed JVM leaves half a line. */
    private static Set<String> read(Path list) throws IOException {
        String text = Files.readString(list, StandardCharsets.ISO_8859_1);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> !line.startsWith("#") && !line.contains(" source: "))
                .map(line -> line.contains(" id: ") ? line.substring(0, line.indexOf(" id: ")) : line)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
