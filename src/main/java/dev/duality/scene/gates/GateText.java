package dev.duality.scene.gates;

import dev.duality.lesson.DropReason;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Entered;
import dev.duality.trace.Fact.Punctuated;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Fact.VersionPut;
import dev.duality.trace.Meaning;
import dev.duality.trace.OperatorTiming.JoinSide;
import dev.duality.trace.OperatorTiming.Suppression;
import dev.duality.trace.OperatorTiming.WindowKind;
import dev.duality.trace.OperatorTiming.Windowing;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.Purpose;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.Trait;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a gate says. It only repeats what the trace saw go in and come out, and never works out the user's function.
 *
 * @param lines joined into one where they fit
 */
record GateText(String heading, List<String> lines, boolean failed) {
    private static final int LONGEST_VALUE = 60;

    /** A piece of the operator's own code, or what it does where the code has only names. */
    static GateText atRest(Plan plan, Gate gate) {
        NodeInfo lead = gate.lead();
        String words = lead.code();
        if (lead.role() == Role.TABLE) words = "latest per key";
        if (lead.operator().equals("count")) words = "per key";
        if (lead.timing() instanceof Windowing windows) {
            words = Wording.of(windows.kind())
                    + (windows.kind() == WindowKind.SESSION ? ", gap " : " ")
                    + Times.spoken(windows.size())
                    + (windows.advance() > 0 ? ", every " + Times.spoken(windows.advance()) : "");
        }
        if (lead.timing() instanceof JoinSide side && side.before() == side.after()) {
            words = "within " + Times.spoken(side.before());
        }
        if (lead.timing() instanceof Suppression suppression) {
            words = suppression.finalResults() ? "untilWindowCloses" : "untilTimeLimit";
        }
        if (lead.role() == Role.SOURCE) words = "own timestamps";
        if (plan.sendsTo(lead, Purpose.SUBSCRIPTIONS)) words = "subscribes";
        if (plan.sendsResponses(lead)) words = "responds";
        if (lead.role() == Role.SINK && !lead.topics().isEmpty()) words = "";
        return new GateText(gate.name(), words.isEmpty() ? List.of() : List.of(words), false);
    }

    /** For the event-time view, where a gate stands apart from its stores and must say which it is. */
    static GateText withTimeSettings(Plan plan, Gate gate) {
        GateText rest = atRest(plan, gate);
        NodeInfo lead = gate.lead();
        if (lead.role() == Role.LOOKUP_JOIN && !lead.stores().isEmpty()) {
            return rest.saying("with " + DisplayText.store(plan, lead.stores().get(0)));
        }
        long grace = lead.timing() instanceof Windowing windows
                ? windows.grace()
                : lead.timing() instanceof JoinSide side ? side.grace() : 0;
        return grace > 0 ? rest.saying(String.join(" ", rest.lines) + ", grace " + Times.spoken(grace)) : rest;
    }

    static GateText of(Plan plan, Passage passage) {
        Gate gate = passage.gate();
        GateText rest = atRest(plan, gate);
        RecordText input = passage.input();
        Optional<Dropped> drop = passage.facts(Dropped.class).stream().findFirst();
        if (drop.filter(dropped -> dropped.reason() == DropReason.EXCEPTION).isPresent()) return thrown(plan, gate);
        if (input == null) {
            return rest.saying(
                    "punctuator at " + Times.time(((Punctuated) passage.entry().fact()).time()),
                    passage.results().size() + " out");
        }
        if (drop.filter(dropped -> dropped.reason() == DropReason.FILTERED).isPresent()) {
            NodeInfo filter = plan.node(drop.orElseThrow().node());
            if (drop.orElseThrow().record().value() == null && filter.has(Trait.KNOWS_OLD_VALUES)) {
                return new GateText(filter.operator(), List.of("null is not tested"), false);
            }
            return verdict(filter, false, "rejects");
        }
        if (drop.filter(dropped -> dropped.reason() != DropReason.NO_MATCH).isPresent()) {
            return rest.saying("drops " + value(input.value()));
        }
        if (gate.chain()) return mapped(rest, passage, input);
        return switch (gate.lead().role()) {
            case SOURCE ->
                rest.saying("time " + Times.time(passage.entry().record().timestamp()));
            case TABLE ->
                rest.saying(Stream.concat(Stream.of(written(passage, input)), olderThanItsRow(passage, input).stream())
                        .toList());
            case FILTER -> filtered(rest, passage, input);
            case BRANCH -> branched(rest, passage);
            case AGGREGATE -> rest.saying(AggregateText.of(passage, input));
            case REGROUP -> rest.saying(regrouped(passage));
            case LOOKUP_JOIN, TABLE_JOIN, RESPONSE_JOIN, WINDOW_JOIN, JOIN_WINDOW ->
                rest.saying(JoinText.of(passage, input));
            case SUPPRESS -> rest.saying(suppressed(passage, input));
            case MAP, CUSTOM, PLUMBING -> mapped(rest, passage, input);
            case SINK, NULL_KEY_FILTER -> rest;
        };
    }

    /** What a filter's own predicate gave, which beside its code says why. */
    private static GateText verdict(NodeInfo filter, boolean passed, String outcome) {
        boolean result = passed != filter.operator().equals("filterNot");
        return new GateText(
                filter.operator() + ": " + outcome,
                filter.code().isEmpty() ? List.of() : List.of(filter.code(), "is " + result),
                false);
    }

    static GateText thrown(Plan plan, Gate gate) {
        return new GateText("✗ " + gate.name() + " throws", atRest(plan, gate).lines(), true);
    }

    private GateText saying(String... words) {
        return saying(List.of(words));
    }

    private GateText saying(List<String> words) {
        return words.isEmpty() ? this : new GateText(heading, words, failed);
    }

    static String value(@Nullable String value) {
        return Wording.shortened(DisplayText.value(value), LONGEST_VALUE);
    }

    static String key(RecordText record) {
        return Wording.shortened(DisplayText.key(record.key()), LONGEST_VALUE);
    }

    private static String written(Passage passage, RecordText input) {
        if (!passage.facts(VersionPut.class).isEmpty()) return "version of " + Times.time(input.timestamp());
        if (passage.changes().isEmpty()) return (input.value() == null ? "delete " : "upsert ") + key(input);
        return switch (Write.of(passage.changes().get(0).old(), input.value())) {
            case INSERT -> "insert " + key(input);
            case UPDATE -> "update " + key(input);
            case DELETE -> "delete " + key(input);
            default -> "no row to delete";
        };
    }

    /** A table goes by the order of arrival, which only shows when the timestamps say otherwise. */
    private static Optional<String> olderThanItsRow(Passage passage, RecordText input) {
        return passage.where(fact -> fact instanceof RowChanged row && row.write() == Write.UPDATE).stream()
                .flatMap(change -> passage.trace().previous(change).stream())
                .filter(row -> row.record().timestamp() > input.timestamp())
                .findFirst()
                .map(row -> Times.time(input.timestamp()) + " over "
                        + Times.time(row.record().timestamp()));
    }

    /** The code stays in sight, since it is the reason for the verdict. */
    private static GateText filtered(GateText rest, Passage passage, RecordText input) {
        Optional<RecordText> out = Stream.concat(
                        passage.results().stream().map(Event::record),
                        passage.changes().stream().map(Passage.Change::record))
                .findFirst();
        if (out.isEmpty()) return rest;
        boolean table = passage.gate().lead().has(Trait.FORWARDS_TABLE);
        if (table && input.value() == null) {
            return new GateText(rest.heading + ": a delete", List.of("null is not tested"), false);
        }
        boolean passed = !table || out.get().value() != null;
        return verdict(passage.gate().lead(), passed, passed ? "passes" : "deletes");
    }

    private static GateText branched(GateText rest, Passage passage) {
        NodeInfo split = passage.gate().lead();
        return passage.facts(Entered.class).stream()
                .map(Entered::node)
                .filter(split.children()::contains)
                .findFirst()
                .map(child -> rest.saying("branch " + (split.children().indexOf(child) + 1) + " of "
                        + split.children().size()))
                .orElse(rest);
    }

    /** Kafka tells a subtract from an add only in the record that it writes to the repartition topic. */
    private static List<String> regrouped(Passage passage) {
        List<String> words = new ArrayList<>();
        for (Event result : passage.results()) {
            Meaning meaning = Lineage.next(passage.trace(), result.id())
                    .flatMap(sink -> Lineage.next(passage.trace(), sink.id()))
                    .flatMap(record -> record.as(Appended.class).stream())
                    .map(Appended::meaning)
                    .findFirst()
                    .orElse(Meaning.PLAIN);
            if (meaning == Meaning.SUBTRACT || meaning == Meaning.SUBTRACT_AND_ADD) {
                words.add("− " + key(result.record()));
            }
            if (meaning == Meaning.ADD || meaning == Meaning.SUBTRACT_AND_ADD) words.add("+ " + key(result.record()));
        }
        return words;
    }

    private static List<String> suppressed(Passage passage, RecordText input) {
        List<Event> out = passage.results();
        List<String> words = new ArrayList<>();
        if (out.stream().noneMatch(result -> result.record().equals(input))) {
            words.add("holds " + key(input) + (out.isEmpty() ? "" : ","));
        }
        if (!out.isEmpty()) {
            words.add("lets " + (out.size() == 1 ? key(out.get(0).record()) : String.valueOf(out.size())) + " go");
        }
        return words;
    }

    private static GateText mapped(GateText rest, Passage passage, RecordText input) {
        List<RecordText> out =
                passage.results().isEmpty() && passage.gate().lead().role() == Role.MAP
                        ? passage.changes().stream().map(Passage.Change::record).toList()
                        : passage.results().stream().map(Event::record).toList();
        if (out.size() > 1) return rest.saying("1 in, " + out.size() + " out");
        if (out.isEmpty() || passage.gate().lead().role() == Role.PLUMBING) return rest;
        RecordText result = out.get(0);
        if (input.value() == null
                && passage.gate().lead().role() == Role.MAP
                && passage.gate().lead().has(Trait.FORWARDS_TABLE)) {
            return rest.saying("null is not mapped");
        }
        List<String> words = new ArrayList<>();
        if (!Objects.equals(input.key(), result.key())) words.addAll(List.of("key " + key(input), "→ " + key(result)));
        if (!Objects.equals(input.value(), result.value())) {
            words = words.isEmpty()
                    ? List.of(value(input.value()), "→ " + value(result.value()))
                    : List.of(
                            String.join(" ", words) + ",",
                            "value " + value(input.value()) + " → " + value(result.value()));
        }
        return rest.saying(words);
    }
}
