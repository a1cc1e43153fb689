package dev.duality.export.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.scene.draw.Palette;
import dev.duality.support.JobProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlPageTest {
    private static final String GROUND = "getComputedStyle(document.body).backgroundColor";
    private static final String PANEL = "getComputedStyle(document.querySelector('.current .still rect')).fill";

    @TempDir
    static Path folder;

    private static Browser browser;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(folder.resolve("profile"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) browser.close();
    }

    @AfterEach
    void thePageLoadedNothingElseAndRaisedNoError() {
        assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
        assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
        assertThat(browser.events("Log.entryAdded")).isEmpty();
    }

    @Test
    void keysAndButtonsStepThroughTheLesson() throws IOException {
        open(Samples.PURCHASES);
        assertThat(browser.text("main"))
                .contains("Press Next.", "builder.table(\"purchases\")")
                .doesNotContain("Step 1");

        browser.press("ArrowLeft", "ArrowRight");
        assertThat(browser.text("main"))
                .contains("Step 1 of 3", "The table gains a row.", "As a KTable it is an insert");
        assertThat(browser.text("[role=status]")).contains("The table gains a row.");

        browser.click("#next");
        assertThat(browser.text("main")).contains("it replaces tea").doesNotContain("gains a row");

        browser.press("End", "PageDown");
        assertThat(browser.text("main")).contains("Step 3 of 3", "A table is the latest value.");

        browser.click("#back");
        browser.press("PageUp");
        assertThat(browser.text("main")).contains("Step 1 of 3");
        assertThat(browser.evaluate("location.hash").asText()).isEqualTo("#1");
    }

    @Test
    void aQuestionComesBeforeItsStepAndEachChoiceSaysWhy() throws IOException {
        open(Samples.PURCHASES);
        browser.press("ArrowRight");
        assertThat(browser.text("main")).contains("How many rows?").doesNotContain("stream's count", "one row", "jam");

        browser.click(".current .choices button");
        assertThat(browser.text(".current .ask")).contains("Not quite. That is the stream's count.");

        browser.press("2");
        assertThat(browser.text(".current .ask"))
                .as("a digit is no answer where the choices are numbers")
                .contains("Not quite");

        browser.press("b", "9");
        assertThat(browser.text(".current .ask"))
                .contains("Right. A key has one row.")
                .doesNotContain("Not quite");
    }

    @Test
    void aStepPlaysAndComesToRestUnlessMotionIsReduced() throws IOException {
        open(Samples.PURCHASES);
        // One script, so that the machine's speed cannot end the motion before it is seen.
        String next = "document.getElementById('next').click(); document.querySelectorAll('.motion').length";
        assertThat(browser.evaluate(next).asInt()).isOne();
        browser.evaluate("new Promise(done => setInterval(() => document.querySelector('.motion') || done(), 20))");
        assertThat(browser.evaluate("document.querySelector('.current .still').checkVisibility()")
                        .asBoolean())
                .isTrue();

        browser.prefer("prefers-reduced-motion", "reduce");
        assertThat(browser.evaluate(next).asInt()).isZero();
    }

    @Test
    void theStageFollowsTheSystemsThemeUntilTheReaderChooses() throws IOException {
        open(Samples.PURCHASES);
        browser.prefer("prefers-color-scheme", "dark");
        assertThat(browser.evaluate(GROUND).asText()).isEqualTo(css(Palette.DARK.page()));
        assertThat(browser.evaluate(PANEL).asText()).isEqualTo(css(Palette.DARK.panel()));

        browser.click("#theme");
        assertThat(browser.evaluate(GROUND).asText()).isEqualTo(css(Palette.LIGHT.page()));
        assertThat(browser.evaluate(PANEL).asText()).isEqualTo(css(Palette.LIGHT.panel()));
    }

    @Test
    void aScreenReaderFindsTheRecordsAndTheControlsByName() throws IOException {
        open(Samples.PURCHASES);
        browser.press("End");

        List<String> names = new ArrayList<>();
        browser.call("Accessibility.getFullAXTree", Map.of())
                .get("nodes")
                .forEach(node -> names.add(node.at("/role/value").asText() + " "
                        + node.at("/name/value").asText()));
        assertThat(names)
                .contains("button Back", "button Next", "slider Step", "heading What happened")
                .anyMatch(name -> name.startsWith("image ") && name.contains("alice") && name.contains("jam"));
    }

    @Test
    void aComparisonKeepsBothRuns() throws IOException {
        open(Samples.bundled("stream-table-join"));
        browser.press("End");

        assertThat(browser.evaluate("document.querySelector('.current .still').textContent")
                        .asText())
                .contains("Inner join", "Left join", "rice, guest");
    }

    @Test
    void onAPhoneTheTextIsReadableAndTheActionIsInSight() throws IOException {
        browser.call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 844, "deviceScaleFactor", 2, "mobile", true));
        try {
            open(Samples.bundled("there-and-back"));
            browser.prefer("prefers-reduced-motion", "reduce");
            browser.press("End");

            assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                    .isLessThanOrEqualTo(390);
            assertThat(browser.evaluate("""
                Math.min(...[...document.querySelectorAll('.current .still text')].map(text =>
                  parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))""").asDouble()).isGreaterThanOrEqualTo(11);
            browser.press("ArrowLeft");
            assertThat(browser.evaluate("""
                [...document.querySelectorAll('.current .still text')]
                  .filter(text => text.textContent === 'counts-again')
                  .map(text => text.getBoundingClientRect())
                  .some(box => box.left >= 0 && box.right <= 390 && box.top >= 0 && box.bottom <= 844)""").asBoolean()).isTrue();
        } finally {
            browser.call("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void usersTextStaysText() throws IOException {
        open(Samples.AWKWARD);
        browser.press("1");
        assertThat(browser.text("h1")).isEqualTo(Samples.MARKUP);
        assertThat(browser.text(".current .ask")).contains("Predict: <b id=x>", "Right. <b id=x>", "B -");

        browser.press("ArrowRight");
        assertThat(browser.text(".current .say"))
                .isEqualTo("<img src=x onerror=alert(1)> docs (notes.html) cat (cat.png) {{script}} $1 bold a<b");
        assertThat(browser.text(".current .happened")).contains(Samples.MARKUP);
        assertThat(browser.text(".code")).contains("// </pre><i id=x>");
        assertThat(browser.evaluate("document.querySelectorAll('#x, a, img, script').length")
                        .asInt())
                .as("only the page's own script")
                .isOne();
    }

    private static void open(Samples.Run run) throws IOException {
        open(run.export());
    }

    private static void open(PictureExport export) throws IOException {
        Path page = Files.createTempFile(folder, "lesson", ".html");
        export.save(PictureFormat.HTML, 0, page, JobProgress.UNWATCHED);
        browser.prefer("prefers-reduced-motion", "no-preference");
        browser.open(page);
    }

    private static String css(int colour) {
        return "rgb(" + (colour >> 16 & 0xFF) + ", " + (colour >> 8 & 0xFF) + ", " + (colour & 0xFF) + ")";
    }
}
