package dev.proofload.system.engines;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Machines as network namespaces, on a bridge in the first. Nothing in them can reach this machine or the outside. */
final class Network implements AutoCloseable {
    private final String ip = Programs.need("ip");
    private final String prefix = "proofload-" + UUID.randomUUID().toString().substring(0, 8) + "-";
    private final List<String> namespaces = new ArrayList<>();

    Network(int machines) {
        for (int machine = 0; machine < machines; machine++) {
            Finished added = new Command(ip, "netns", "add", prefix + machine).run();
            if (added.exitStatus() != 0) {
                Programs.missing("the right to make network namespaces: " + added.console());
            }
            namespaces.add(prefix + machine);
            if (machine == 0) {
                ip(0, "link add lan type bridge");
            } else {
                ip(0, "link add to" + machine + " type veth peer name lan netns " + prefix + machine);
                ip(0, "link set to" + machine + " master lan up");
            }
            ip(machine, "address add " + address(machine) + "/24 dev lan");
            ip(machine, "link set lan up");
            ip(machine, "link set lo up");
        }
    }

    String address(int machine) {
        return "10.99.0." + (machine + 1);
    }

    Command on(int machine, String... words) {
        return new Command(ip, "netns", "exec", namespaces.get(machine)).with(words);
    }

    /** Its packets vanish, with no word to either side. */
    void unplug(int machine) {
        ip(0, "link set to" + machine + " nomaster");
    }

    @Override
    public void close() {
        namespaces.forEach(name -> new Command(ip, "netns", "delete", name).run());
    }

    private void ip(int machine, String command) {
        new Command(ip, "-n", namespaces.get(machine))
                .with(command.split(" "))
                .run()
                .assertExit(0);
    }
}
