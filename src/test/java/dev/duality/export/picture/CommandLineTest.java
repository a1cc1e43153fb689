package dev.duality.export.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.scene.draw.Palette;
import dev.duality.testing.Command;
import dev.duality.testing.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    private static final String FAILS_ON_JAM = """
            builder.<String, String>stream("in").peek((key, value) -> { if (value.equals("jam")) throw new IllegalStateException("no jam"); });""";

    @TempDir
    Path folder;

    @Test
    void aPictureShowsTheLastStepByDefault() throws IOException {
        assertThat(Files.readString(exported(lesson("rice"), "svg"))).contains("Step 2 of 2", ">rice<", "As a KStream");
    }

    @Test
    void aWholeLessonStopsAfterTheStepGiven() throws IOException {
        assertThat(Files.readString(exported(lesson("rice"), "html", "--step", "1")))
                .contains(">tea<")
                .doesNotContain("rice");
    }

    @Test
    void aFailureStopsOnlyTheExportsThatReachIt() throws IOException {
        String lesson = lesson("jam");

        Command failed = export(lesson, "gif");
        assertThat(failed.status()).isOne();
        assertThat(failed.err()).contains("failed in step 2", "no jam");
        assertThat(folder.resolve("out.gif")).doesNotExist();

        byte[] before = Files.readAllBytes(exported(lesson, "png", "--step", "1", "--dark"));
        assertThat(Samples.image(before).getRGB(0, 0)).isEqualTo(Palette.DARK.page());
    }

    @Test
    void aLessonThatIsTooLongIsRefusedBeforeItRuns() throws IOException {
        String lesson = Runs.folder(
                folder, "this does not compile", "topics: {in: {}}\nsteps:\n" + "- wait: 1s\n".repeat(3000));

        for (String format : List.of("gif", "html")) {
            Command refused = export(lesson, format);
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains("3,000 steps", "for " + format);
        }
    }

    private String lesson(String second) throws IOException {
        return Runs.folder(folder, FAILS_ON_JAM, """
                topics: {in: {}}
                panels: [{stream: in}]
                steps: [send: {topic: in, key: a, value: tea}, send: {topic: in, key: a, value: %s}]
                """.formatted(second));
    }

    private Path exported(String lesson, String format, String... options) {
        assertThat(export(lesson, format, options)).isEqualTo(new Command(0, "", ""));
        return folder.resolve("out." + format);
    }

    private Command export(String lesson, String format, String... options) {
        Stream<String> start = Stream.of(
                "export",
                lesson,
                "--format",
                format,
                "--out",
                folder.resolve("out." + format).toString());
        return Command.run(Stream.concat(start, Stream.of(options)).toArray(String[]::new));
    }
}
