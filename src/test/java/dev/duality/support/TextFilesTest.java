package dev.duality.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that a release has read right, and that a detector which goes by statistics takes for another encoding. */
class TextFilesTest {
    @Test
    void englishProseInUtf8WithOneCurlyQuote() {
        String text = "say: The table is the latest value for each key, and the stream is the history of that table."
                + " It doesn’t forget the records that the table has replaced with the new ones.\n";

        assertThat(TextFiles.decode(text.getBytes(UTF_8))).isEqualTo(text);
    }

    @Test
    void aTinyTableInWindows1252() {
        String text = "pro,po\na,€3\nSão,pre\n";

        assertThat(TextFiles.decode(text.getBytes(Charset.forName("windows-1252"))))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithNoByteOrderMark(String charset) {
        assertThat(TextFiles.decode("key,value\nZoë,3\n".getBytes(Charset.forName(charset))))
                .isEqualTo("key,value\nZoë,3\n");
    }

    @Test
    void anotherCodePageIsNotGarbledInSilence() {
        List<String> warnings = new ArrayList<>();

        TextFiles.decode("a.csv", "key,value\nmiasto,Łódź\n".getBytes(Charset.forName("windows-1250")))
                .orWarn("a.csv", warnings::add);

        assertThat(warnings).singleElement().asString().contains("a.csv", "save it as UTF-8");
    }
}
