package dev.proofload.cli.run;

import dev.proofload.fork.JMeterLauncher;
import dev.proofload.settings.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Words the command that repeats a run, for a POSIX shell, with secrets masked. */
public final class RepeatCommand {
    private RepeatCommand() {}

    static String of(RunRequest request, Map<String, String> given, JMeterLauncher jmeter) {
        Secrets secrets = new Secrets();
        given.forEach(secrets::add);

        List<String> words = new ArrayList<>(List.of("proofload", "run", request.plan()));
        given.forEach((name, value) -> {
            // What a file holds stays in the file: it may be secret under any name.
            boolean fromFile = !request.parameters().commandLine().containsKey(name)
                    && request.parameters().files().values().stream().anyMatch(file -> file.containsKey(name));
            if (!fromFile) {
                words.add("-J" + name + "=" + secrets.mask(name, value));
            }
        });
        request.parameters().files().keySet().forEach(file -> words.addAll(List.of("-q", file.toString())));
        request.limits().forEach(limit -> words.addAll(List.of("--limit", limit)));
        if (request.smoke()) {
            words.add("--smoke");
        }
        if (!jmeter.install().root().equals(jmeter.home().root())) {
            words.addAll(List.of("--jmeter-home", jmeter.install().root().toString()));
        }
        jmeter.libraries().forEach(library -> words.addAll(List.of("--lib", library.toString())));
        if (!jmeter.heap().isEmpty()) {
            words.addAll(List.of("--heap", jmeter.heap()));
        }
        return words.stream().map(RepeatCommand::quote).collect(Collectors.joining(" "));
    }

    public static String quote(String word) {
        return word.matches("[\\w./:=,@%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
