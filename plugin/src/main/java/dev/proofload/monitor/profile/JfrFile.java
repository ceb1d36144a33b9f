package dev.proofload.monitor.profile;

import dev.proofload.results.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/** Reads a Flight Recorder file's samples of running Java code and of allocations. */
record JfrFile(Path file) implements Profiler {
    @Override
    public void start() {}

    /** Only what falls into the span counts. */
    @Override
    public Map<Costs.Kind, Costs> finish(Span measured) throws IOException {
        Costs cpu = new Costs();
        Costs allocation = new Costs();
        Set<Long> allocators = new HashSet<>();
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                RecordedEvent event = recording.readEvent();
                long at = event.getStartTime().toEpochMilli();
                boolean within = at >= measured.from() && at <= measured.to();
                String type = event.getEventType().getName();
                if (type.equals("jdk.ExecutionSample") && within) {
                    cpu.addStack(stack(event), 1);
                } else if (type.equals("jdk.ObjectAllocationSample")) {
                    // A thread's first sample carries all that it allocated before the recording began.
                    boolean first = event.getThread() == null
                            || allocators.add(event.getThread().getId());
                    if (within && !first) {
                        allocation.addStack(stack(event), (double) event.getLong("weight"));
                    }
                }
            }
        }
        return Map.of(Costs.Kind.CPU, cpu, Costs.Kind.ALLOCATION, allocation);
    }

    @Override
    public void close() {}

    private static List<String> stack(RecordedEvent event) {
        RecordedStackTrace stack = event.getStackTrace();
        return stack == null
                ? List.of()
                : stack.getFrames().stream()
                        .filter(frame ->
                                frame.getMethod() != null && !frame.getMethod().isHidden())
                        .map(frame -> frame.getMethod().getType().getName() + "."
                                + frame.getMethod().getName())
                        .toList();
    }
}
