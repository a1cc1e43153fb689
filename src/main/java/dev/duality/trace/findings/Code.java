package dev.duality.trace.findings;

import dev.duality.lesson.DropReason;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.findings.Finding.Tone;
import dev.duality.trace.findings.Finding.Weight;
import java.util.List;

/** What a {@link Finding} says, whatever its words. Scripts rely on each {@link #id}, so none may be renamed. */
public enum Code {
    // Drops. These are the constants of DropReason.
    NULL_KEY(Tone.MISS, Weight.CAUSE),
    NULL_VALUE(Tone.MISS, Weight.CAUSE),
    NULL_JOIN_KEY(Tone.MISS, Weight.CAUSE),
    FILTERED(Tone.MISS, Weight.CAUSE),
    NO_BRANCH(Tone.MISS, Weight.CAUSE),
    NO_MATCH(Tone.MISS, Weight.CAUSE),
    WINDOW_CLOSED(Tone.MISS, Weight.CAUSE),
    PAST_RETENTION(Tone.MISS, Weight.CAUSE),
    NOT_FORWARDED(Tone.MISS, Weight.CAUSE),
    EXCEPTION(Tone.MISS, Weight.CAUSE),
    UNREADABLE(Tone.MISS, Weight.CAUSE),
    NEGATIVE_TIMESTAMP(Tone.MISS, Weight.CAUSE),
    OUT_OF_ORDER(Tone.MISS, Weight.CAUSE),
    REFUSED(Tone.MISS, Weight.CAUSE),
    SKIPPED(Tone.MISS, Weight.CAUSE),

    // Why a join did not pair two records.
    OTHER_KEY(Tone.MISS, Weight.CAUSE),
    KEY_TYPE(Tone.MISS, Weight.CAUSE),
    KEY_BYTES(Tone.MISS, Weight.CAUSE),
    KEY_SPELLING(Tone.MISS, Weight.CAUSE),
    OTHER_PARTITION(Tone.MISS, Weight.CAUSE),
    OUTSIDE_WINDOW(Tone.MISS, Weight.CAUSE),
    EXPIRED(Tone.MISS, Weight.CAUSE),
    LOST_IN_RESTART(Tone.MISS, Weight.CAUSE),
    NO_PARTNER(Tone.MISS, Weight.CAUSE),
    NO_ROW(Tone.MISS, Weight.CAUSE),
    ROW_CAME_LATER(Tone.MISS, Weight.CAUSE),
    ROW_DELETED(Tone.MISS, Weight.CAUSE),
    ROW_REJECTED(Tone.MISS, Weight.CAUSE),
    ROW_DROPPED(Tone.MISS, Weight.CAUSE),
    ROW_HELD_BACK(Tone.MISS, Weight.CAUSE),
    ROW_REPLACED(Tone.MISS, Weight.CAUSE),
    OTHER_VERSION(Tone.MISS, Weight.CAUSE),
    BEFORE_HISTORY(Tone.MISS, Weight.CAUSE),
    JOINER_GAVE_NULL(Tone.MISS, Weight.CAUSE),
    SAME_SIDE(Tone.MISS, Weight.CAUSE),
    NO_JOIN(Tone.MISS, Weight.CAUSE),
    NO_EARLIER_RESULT(Tone.MISS, Weight.CAUSE),
    STALE_RESPONSE(Tone.MISS, Weight.CAUSE),
    SELF_PAIR_WITHHELD(Tone.MISS, Weight.CAUSE),
    CAUSE_UNKNOWN(Tone.MISS, Weight.CAUSE),

    // Why nothing has come out.
    LATE_FOR_WINDOW(Tone.MISS, Weight.CAUSE),
    TOO_OLD_TO_KEEP(Tone.MISS, Weight.CAUSE),
    NOT_READ(Tone.MISS, Weight.CAUSE),
    IN_CACHE(Tone.MISS, Weight.CAUSE),
    WAITING(Tone.MISS, Weight.CAUSE),
    OVERDUE(Tone.MISS, Weight.CAUSE),
    DELETE_SWALLOWED(Tone.MISS, Weight.CAUSE),
    NO_GROUP(Tone.MISS, Weight.CAUSE),
    RESET_DIFFERS(Tone.WARNING, Weight.CAUSE),
    FINAL_RESULT_LOST(Tone.MISS, Weight.CAUSE),

    // Rules of Kafka's that surprise, where they bite.
    KEY_MISREAD(Tone.PLAIN, Weight.CAUSE),
    EXTRACTED_TIME(Tone.PLAIN, Weight.CAUSE),
    EXTRACTOR_IGNORED(Tone.PLAIN, Weight.CAUSE),
    TIME_UNIT(Tone.PLAIN, Weight.CAUSE),
    EPOCH_ALIGNED(Tone.PLAIN, Weight.CAUSE),
    CLOCK_MOVED(Tone.PLAIN, Weight.CAUSE),
    WINDOW_REOPENED(Tone.PLAIN, Weight.CAUSE),
    SESSION_EXPIRED(Tone.PLAIN, Weight.CAUSE),
    NULL_AGGREGATED(Tone.PLAIN, Weight.CAUSE),
    EMITTED_EARLY(Tone.PLAIN, Weight.CAUSE),
    EMITTED_AGAIN(Tone.PLAIN, Weight.CAUSE),
    UNCHANGED_VALUE(Tone.PLAIN, Weight.CAUSE),
    STALE_ROW(Tone.PLAIN, Weight.CAUSE),
    OLDER_UPDATE(Tone.PLAIN, Weight.CAUSE),
    EMPTY_GROUP(Tone.PLAIN, Weight.CAUSE),
    ROW_IN_TWO_TASKS(Tone.PLAIN, Weight.CAUSE),
    ROW_FROM_LATER(Tone.PLAIN, Weight.CAUSE),
    ROW_RETURNED(Tone.PLAIN, Weight.CAUSE),
    SAME_WINDOW_START(Tone.PLAIN, Weight.CAUSE),
    RESTORED_UNREAD(Tone.PLAIN, Weight.CAUSE),
    FILTER_DELETES(Tone.PLAIN, Weight.CAUSE),
    JOINS_LATE(Tone.PLAIN, Weight.CAUSE),
    NULL_AT_ONCE(Tone.PLAIN, Weight.CAUSE),
    SECOND_RESULT(Tone.PLAIN, Weight.CAUSE),
    IMPLIED_GRACE(Tone.PLAIN, Weight.CAUSE),
    PUNCTUATOR_DUE(Tone.PLAIN, Weight.CAUSE),
    OUTCOME(Tone.PLAIN, Weight.CAUSE),

    PROCESSED_AGAIN(Tone.PLAIN, Weight.CAUSE),
    CRASHED(Tone.PLAIN, Weight.CAUSE),
    UNCOMMITTED(Tone.PLAIN, Weight.CAUSE),
    CACHE_LOST(Tone.PLAIN, Weight.CAUSE),
    TRANSACTION_OPEN(Tone.PLAIN, Weight.CAUSE),
    TRANSACTION_ABORTED(Tone.PLAIN, Weight.CAUSE),
    PROMOTED(Tone.PLAIN, Weight.CAUSE),
    ORPHANED(Tone.PLAIN, Weight.CAUSE),
    STATE_LEFT_BEHIND(Tone.PLAIN, Weight.CAUSE),
    PARTITIONS_ADDED(Tone.PLAIN, Weight.CAUSE),
    // Matches.
    JOINED(Tone.MATCH, Weight.STORY),
    JOINED_ITSELF(Tone.MATCH, Weight.STORY),
    ROW_FOUND(Tone.MATCH, Weight.STORY),
    RESET_SAME(Tone.MATCH, Weight.STORY),

    // The course of a step.
    APPENDED(Tone.PLAIN, Weight.STORY),
    REPARTITIONED(Tone.PLAIN, Weight.STORY),
    TAKEN(Tone.PLAIN, Weight.STORY),
    READ_AS_STREAM(Tone.PLAIN, Weight.STORY),
    READ_AS_TABLE(Tone.PLAIN, Weight.STORY),
    FORWARDED(Tone.PLAIN, Weight.STORY),
    HEADERS_CHANGED(Tone.PLAIN, Weight.STORY),
    BRANCHED(Tone.PLAIN, Weight.STORY),
    DEAD_LETTER(Tone.PLAIN, Weight.STORY),
    DEPLOYED(Tone.PLAIN, Weight.STORY),
    TRANSACTION_COMMITTED(Tone.PLAIN, Weight.STORY),
    JOIN_EMITTED(Tone.PLAIN, Weight.STORY),
    RELEASED(Tone.PLAIN, Weight.STORY),
    HELD(Tone.PLAIN, Weight.STORY),
    ROW_WRITTEN(Tone.PLAIN, Weight.STORY),
    SESSION_REWRITTEN(Tone.PLAIN, Weight.STORY),
    CACHED(Tone.PLAIN, Weight.STORY),
    FLUSHED(Tone.PLAIN, Weight.STORY),
    PUNCTUATED(Tone.PLAIN, Weight.STORY),
    WALL_CLOCK(Tone.PLAIN, Weight.STORY),
    COMMITTED(Tone.PLAIN, Weight.STORY),
    ROLLED(Tone.PLAIN, Weight.STORY),
    REMOVED(Tone.PLAIN, Weight.STORY),
    CLEANED(Tone.PLAIN, Weight.STORY),
    STAYS_IN_LOG(Tone.PLAIN, Weight.STORY),
    APPLICATION(Tone.PLAIN, Weight.STORY),
    RESTORED(Tone.PLAIN, Weight.STORY),
    MORE(Tone.PLAIN, Weight.STORY),

    // Plumbing.
    LOGGED(Tone.ASIDE, Weight.DETAIL),
    ROUTED(Tone.ASIDE, Weight.DETAIL),
    PASSED(Tone.ASIDE, Weight.DETAIL),
    FETCHED(Tone.ASIDE, Weight.DETAIL),
    KEPT_FOR_PARTNERS(Tone.ASIDE, Weight.DETAIL),
    ROW_EXPIRED(Tone.ASIDE, Weight.DETAIL),
    SUBSCRIPTION(Tone.ASIDE, Weight.DETAIL),
    WARNING(Tone.WARNING, Weight.CAUSE),
    FAILURE(Tone.FAILURE, Weight.CAUSE);

    private final Tone tone;
    private final Weight weight;

    Code(Tone tone, Weight weight) {
        this.tone = tone;
        this.weight = weight;
    }

    public static Code of(DropReason reason) {
        return valueOf(reason.name());
    }

    /** As {@code --json} and lessons spell it, such as {@code window-closed}. */
    public String id() {
        return Wording.of(this);
    }

    Tone tone() {
        return tone;
    }

    Finding about(Event event, String text) {
        return new Finding(this, weight, text, "", id().replace('-', ' '), List.of(event.id()));
    }
}
