package dev.duality.trace;

import java.util.Comparator;

/** Names for the holders of state that are not Kafka's numbered tasks. */
public final class Tasks {
    /** Puts 0_2 before 0_10. */
    public static final Comparator<String> ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private static final String GLOBAL = "global-";
    private static final String READER = "reader-";
    // A colon cannot stand in a store's name, so these never clash with the topology's.
    private static final String READING = "table:";

    private Tasks() {}

    /** An instance's global thread. */
    public static String global(int instance) {
        return GLOBAL + instance;
    }

    public static boolean isGlobal(String task) {
        return task.startsWith(GLOBAL);
    }

    /** The task that reads one partition for the side-by-side KTable. */
    public static String reader(int partition) {
        return READER + partition;
    }

    public static boolean isReader(String task) {
        return task.startsWith(READER);
    }

    /** The store of a topic's side-by-side KTable. */
    public static String reading(String topic) {
        return READING + topic;
    }

    /** The partition that a task reads; 0 for a global thread, which reads them all. */
    public static int partition(String task) {
        return isGlobal(task) ? 0 : number(task);
    }

    /** A task's or reader's partition, or a global thread's instance. */
    public static int number(String task) {
        return Integer.parseInt(task.substring(Math.max(task.indexOf('_'), task.indexOf('-')) + 1));
    }
}
