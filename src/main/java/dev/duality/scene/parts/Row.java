package dev.duality.scene.parts;

import dev.duality.trace.Event;
import dev.duality.trace.values.RecordText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a tape, a grid or a tray.
 *
 * @param id the same in every step for the same record, or for the row of the same key
 * @param lead what stands before it, such as its offset
 * @param old the value that it replaced
 * @param remarks wordings from long to short
 * @param changer the event of this step that gives it this look, if that is not its own
 */
public record Row(
        String id,
        Event event,
        String lead,
        RecordText record,
        @Nullable String old,
        Standing standing,
        List<String> remarks,
        Tone tone,
        int changer) {
    public enum Standing {
        PRESENT,
        /** Still there, but no longer counts: stale, expired or dropped. */
        FADED,
        /** Deleted, flushed or cleaned away. */
        GONE,
        /** The empty place that a lookup met. */
        MISSING
    }

    public enum Tone {
        QUIET,
        NOTED,
        WAITING,
        GOOD,
        BAD
    }

    public static Row of(String id, Event event, RecordText record) {
        return new Row(id, event, "", record, null, Standing.PRESENT, List.of(), Tone.QUIET, Event.NONE);
    }

    public Row led(String text) {
        return new Row(id, event, text, record, old, standing, remarks, tone, changer);
    }

    public Row replacing(@Nullable String value) {
        return new Row(id, event, lead, record, value, standing, remarks, tone, changer);
    }

    public Row standing(Standing changed) {
        return new Row(id, event, lead, record, old, changed, remarks, tone, changer);
    }

    public Row remarking(Tone changed, String... wordings) {
        return new Row(id, event, lead, record, old, standing, List.of(wordings), changed, changer);
    }

    Row changedBy(int later) {
        return new Row(id, event, lead, record, old, standing, remarks, tone, later);
    }
}
