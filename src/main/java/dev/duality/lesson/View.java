package dev.duality.lesson;

/** The ways in which the stage can show a run. */
public enum View {
    FLOW,
    PARTITIONS,
    STATE,
    TIME
}
