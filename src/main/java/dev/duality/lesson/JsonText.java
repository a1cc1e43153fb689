package dev.duality.lesson;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.Optional;

/** JSON kept as text. */
public final class JsonText {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private JsonText() {}

    /** The same JSON with sorted fields and no spaces; empty if the text is not JSON. */
    static Optional<String> canonical(String text) {
        return rewritten(text, MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED));
    }

    /** Indented if the text is a JSON object or array, else as it is. */
    public static String pretty(String text) {
        boolean structured = text.startsWith("{") || text.startsWith("[");
        return structured
                ? rewritten(text, MAPPER.writerWithDefaultPrettyPrinter()).orElse(text)
                : text;
    }

    private static Optional<String> rewritten(String text, ObjectWriter writer) {
        try {
            JsonNode tree = MAPPER.readTree(text);
            return tree.isMissingNode() ? Optional.empty() : Optional.of(writer.writeValueAsString(tree));
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
