package dev.duality.engine.driver;

import static java.util.Objects.requireNonNullElse;

import dev.duality.engine.core.BadDestination;
import dev.duality.engine.core.EndlessRunError;
import dev.duality.engine.core.EventRecorder;
import dev.duality.engine.core.LessonFrames;
import dev.duality.lesson.Setup;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.words.DisplayText;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.errors.TopologyException;
import org.jspecify.annotations.Nullable;

/** Puts an exception in words, and finds the line of the lesson that it came from. */
public final class FailureReporter {
    private static final Pattern CAST = Pattern.compile("class (\\S+) cannot be cast to class (\\S+)");
    private static final Map<String, String> SERDES = Map.of(
            "Long",
            "Serdes.Long()",
            "Integer",
            "Serdes.Integer()",
            "Double",
            "Serdes.Double()",
            "String",
            "Serdes.String()",
            "Float",
            "Serdes.Float()",
            "Boolean",
            "Serdes.Boolean()");

    private final LessonFrames frames;
    private @Nullable Throwable passing;
    private @Nullable NodeInfo node;
    private int event = Event.NONE;

    public FailureReporter(Setup setup) {
        frames = new LessonFrames(setup);
    }

    /** Remembers the innermost node that an exception left. */
    void passedThrough(NodeInfo at, int entry, Throwable thrown) {
        Throwable root = root(thrown);
        if (passing != null && passing.equals(root)) return;
        passing = root;
        node = at;
        event = entry;
    }

    /** Records the failure that an exception stands for. */
    public void report(Throwable thrown, EventRecorder recorder) {
        Throwable root = root(thrown);
        NodeInfo at = root.equals(passing) ? node : null;
        LessonFrames.Line line = line(root.getStackTrace())
                .or(() -> line(thrown.getStackTrace()))
                .orElse(at == null ? LessonFrames.Line.UNKNOWN : new LessonFrames.Line(at.file(), at.line()));
        String message = summary(root) + (root instanceof ClassCastException ? serdeAdvice(root, at) : "");
        if (at != null && at.role() == Role.SOURCE) {
            message +=
                    ". The source's serde cannot read this record: compare what its producer writes with Consumed.with(…)";
        }
        if (root instanceof TopologyException && message.endsWith("registered by another source.")) {
            message +=
                    " A topology reads a topic in one way only: get the other with table(…).toStream() or stream(…).toTable()";
        }
        recorder.heartbeat();
        recorder.emit(
                at == null ? Event.NONE : event,
                new Failed(message, at == null ? "" : at.name(), line.file(), line.line()));
    }

    String describe(Throwable thrown) {
        Throwable root = root(thrown);
        return summary(root)
                + line(root.getStackTrace())
                        .map(line -> ", at " + DisplayText.line(line.file(), line.line()))
                        .orElse("");
    }

    /** The innermost line of the lesson's files on a stack. */
    public Optional<LessonFrames.Line> line(StackTraceElement[] stack) {
        return frames.innermost(stack);
    }

    private static Throwable root(Throwable thrown) {
        Throwable root = thrown;
        // Bounded, because causes can form a ring. Kafka's wrappers say nothing; the user's own exception does.
        for (int depth = 0; depth < 20 && root.getCause() != null && isWrapper(root); depth++) root = root.getCause();
        return root;
    }

    private static boolean isWrapper(Throwable thrown) {
        return (thrown instanceof KafkaException && !(thrown instanceof InvalidRecordException))
                || thrown instanceof UndeclaredThrowableException
                || thrown instanceof ExceptionInInitializerError;
    }

    public static String summary(Throwable root) {
        if (root instanceof EndlessRunError) return String.valueOf(root.getMessage());
        if (root instanceof StackOverflowError) return "StackOverflowError: the code calls itself without end";
        if (root instanceof OutOfMemoryError) return "OutOfMemoryError: the code has used up the memory of the run";
        String message = requireNonNullElse(root.getMessage(), "")
                .replaceFirst("^Invalid topology: ", "")
                .replaceFirst(" \\(\\S+ (is|and \\S+ are) in .*", "")
                .strip();
        Class<?> type = root instanceof BadDestination ? IllegalArgumentException.class : root.getClass();
        return type.getSimpleName() + (message.isEmpty() ? "" : ": " + Wording.shortened(message, 600));
    }

    private static String serdeAdvice(Throwable cast, @Nullable NodeInfo at) {
        Matcher types = CAST.matcher(String.valueOf(cast.getMessage()));
        if (at == null || !types.find()) return "";
        boolean serializing = Stream.of(cast.getStackTrace())
                .limit(3)
                .anyMatch(frame -> frame.getMethodName().equals("serialize"));
        String type = types.group(serializing ? 1 : 2).replaceFirst(".*[.$]", "");
        if (!serializing) {
            return ". The source read this record with another serde: give it Consumed.with(…), with " + serdeFor(type);
        }
        if (type.equals("Windowed")) {
            return at.role() == Role.SINK
                    ? ". The key is windowed: add Produced.with(WindowedSerdes.timeWindowedSerdeFrom(…), …), or map the key to a String first"
                    : ". The key is windowed, and its serde is unknown here: add Grouped.with(keySerde, valueSerde) to the groupBy or groupByKey";
        }
        String operator = at.operator();
        String option = operator.equals("to")
                ? "Produced.with"
                : operator.equals("repartition")
                        ? "Repartitioned.with"
                        : at.role() == Role.JOIN_WINDOW || at.role() == Role.WINDOW_JOIN
                                ? "StreamJoined.with"
                                : at.role() != Role.SINK
                                        ? "Materialized.with"
                                        : operator.toLowerCase(Locale.ROOT).endsWith("join")
                                                ? "Joined.with or StreamJoined.with"
                                                : "Grouped.with";
        return ". The serde in use cannot write a " + type + ": add " + option + "(…), with " + serdeFor(type);
    }

    private static String serdeFor(String type) {
        return SERDES.getOrDefault(type, "a serde for " + type);
    }
}
