package dev.duality.engine.launch;

import dev.duality.support.Wording;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.streams.StreamsConfig;

/** Sorts the settings of a user's code into those that a run can use and those that must be Duality's. */
public final class CodeSettings {
    static final String NO_BROKER = "simulated:0";
    static final String MOCK_REGISTRY = "mock://duality";

    private static final Pattern REGISTRY = Pattern.compile("(?i).*registry[._-]?url");
    private static final Pattern CONNECTION = Pattern.compile(
            "(.*\\.)?(bootstrap\\.(servers|controllers)|(security|ssl|sasl|basic\\.auth|bearer\\.auth)\\..*|interceptor\\.classes|metric\\.reporters)|state\\.dir");
    private static final Pattern SECRET =
            Pattern.compile("(?i).*(passw|secret|credential|token|api[._-]?key|access[._-]?key).*");

    /** Names that are seldom a secret's. A deployment's notice can do without their values. */
    private static final Pattern DOUBTFUL = Pattern.compile("(?i).*(jaas|key|auth).*");

    private CodeSettings() {}

    public static Map<String, Object> asMap(Map<?, ?> given) {
        Map<String, Object> settings = new TreeMap<>();
        if (given instanceof Properties layered) {
            layered.stringPropertyNames().forEach(name -> settings.put(name, layered.getProperty(name)));
        }
        given.forEach((name, value) -> {
            if (value != null) settings.put(String.valueOf(name), value);
        });
        return settings;
    }

    public static boolean areForStreams(Map<String, Object> settings) {
        return Stream.of(
                        StreamsConfig.APPLICATION_ID_CONFIG,
                        StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG,
                        StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG)
                .anyMatch(settings::containsKey);
    }

    /** Whether a value is only the address of a broker or a registry, or says how to log in there. */
    public static boolean isConnection(String name) {
        return CONNECTION.matcher(name).matches() || REGISTRY.matcher(name).matches();
    }

    /** What to answer code that looks for the address of a broker or a registry. */
    public static Optional<String> addressFor(String name) {
        if (REGISTRY.matcher(name).matches()) return Optional.of(MOCK_REGISTRY);
        return name.matches("(?i).*(bootstrap[._-]?servers?|brokers?)") ? Optional.of(NO_BROKER) : Optional.empty();
    }

    /** Without those that would reach beyond the run, and with each value as text where it can be. */
    static Map<String, Object> usable(Map<String, Object> given, Consumer<String> notes) {
        List<String> ours =
                given.keySet().stream().filter(CONNECTION.asMatchPredicate()).toList();
        if (!ours.isEmpty()) {
            notes.accept("Left out "
                    + Wording.list(ours.stream().map(Wording::quoted).toList())
                    + ": the broker is simulated, and the state is in a temporary folder.");
        }
        Map<String, Object> usable = new TreeMap<>(withMockRegistry(given, notes));
        usable.keySet().removeAll(ours);
        // Code that copies the JVM's own properties in has got the worker's.
        usable.entrySet()
                .removeIf(setting ->
                        setting.getValue().equals(System.getProperties().get(setting.getKey())));
        usable.replaceAll((name, value) -> asText(value));
        return usable;
    }

    private static Object asText(Object value) {
        if (value instanceof Class<?> type) return type.getName();
        if (value instanceof List<?> items) {
            return items.stream().map(item -> String.valueOf(asText(item))).collect(Collectors.joining(","));
        }
        return value instanceof Number || value instanceof Boolean || value instanceof CharSequence
                ? value.toString()
                : value;
    }

    /** Confluent's serdes keep their schemas in memory for a URL that starts with {@code mock://}. */
    static Map<String, Object> withMockRegistry(Map<String, Object> given, Consumer<String> notes) {
        Map<String, Object> safe = new HashMap<>(given);
        given.forEach((name, value) -> {
            if (!REGISTRY.matcher(name).matches() || String.valueOf(value).matches("\\[?mock://.*")) return;
            safe.put(name, MOCK_REGISTRY);
            notes.accept("Replaced " + Wording.quoted(name) + " by `" + MOCK_REGISTRY + "`, a registry in memory.");
        });
        return safe;
    }

    /** Those that may be shown, and written into an export. */
    public static Map<String, String> showable(Map<String, Object> usable) {
        Map<String, String> shown = new TreeMap<>();
        usable.forEach((name, value) -> {
            if (value instanceof String text && !maybeSecret(name, text)) {
                shown.put(name, text);
            }
        });
        return shown;
    }

    /** What a deployment changes, as the stage and its exports may show it: a value that may be a secret is empty. */
    public static Map<String, String> withoutSecrets(Map<String, String> changes) {
        Map<String, String> shown = new LinkedHashMap<>(changes);
        shown.replaceAll((name, text) ->
                maybeSecret(name, text) || DOUBTFUL.matcher(name).matches() ? "" : text);
        return shown;
    }

    private static boolean maybeSecret(String name, String text) {
        return SECRET.matcher(name).matches() || text.matches("(?is).*(://[^/]*@|password=).*");
    }
}
