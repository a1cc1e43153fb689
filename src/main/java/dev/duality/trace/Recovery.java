package dev.duality.trace;

import dev.duality.lesson.Action;
import java.util.List;
import java.util.Map;

/** The facts of crashes, transactions, standbys and new deployments. */
public final class Recovery {
    private Recovery() {}

    /** An instance died, with no commit and no flush. */
    public record Crashed(int instance) implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.CRASHED;
        }
    }

    /** Where a task would go on after a crash. It is reported only in a lesson that crashes or commits by hand. */
    public record OffsetCommitted(String topic, int partition, long offset) implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.OFFSET_COMMITTED;
        }
    }

    /**
     * A marker ended an instance's transaction in one partition. It takes an offset, and is no record.
     *
     * @param records by offset, the events of the records that it decides on
     */
    public record Marker(
            String topic, int partition, long offset, int instance, boolean committed, Map<Long, Integer> records)
            implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.MARKER;
        }
    }

    /** A standby became the active task, and keeps its stores. */
    public record Promoted(TaskRef.Active task, int instance) implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.PROMOTED;
        }
    }

    /** An instance's disk has the folders of stores that the topology no longer has. */
    public record LeftOnDisk(int instance, List<String> stores) implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.LEFT_ON_DISK;
        }
    }

    /** From here on the run has another plan. {@code changes} has the params and settings that a deployment names, with secrets left empty. */
    public record Replanned(Plan plan, Action.Kind by, Map<String, String> changes) implements Fact.OfRecovery {
        @Override
        public FactKind kind() {
            return FactKind.REPLANNED;
        }
    }
}
