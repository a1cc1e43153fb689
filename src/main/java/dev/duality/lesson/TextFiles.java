package dev.duality.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Text as people's editors save it. */
public final class TextFiles {
    private TextFiles() {}

    /** Decodes UTF-8 or UTF-16, with or without a byte order mark, and otherwise Windows-1252. */
    public static String decode(byte[] bytes) {
        String text =
                strictly(bytes, charsetOf(bytes)).orElseGet(() -> new String(bytes, Charset.forName("windows-1252")));
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static Optional<String> strictly(byte[] bytes, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException otherEncoding) {
            return Optional.empty();
        }
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) return UTF_8;
        int first = bytes[0] & 0xFF;
        int second = bytes[1] & 0xFF;
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) return StandardCharsets.UTF_16LE;
        if ((first == 0xFE && second == 0xFF) || (first == 0 && second != 0)) return StandardCharsets.UTF_16BE;
        return UTF_8;
    }
}
