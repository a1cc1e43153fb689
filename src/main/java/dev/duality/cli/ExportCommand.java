package dev.duality.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duality.export.JUnitExport;
import dev.duality.lesson.AtomicFiles;
import dev.duality.lesson.BadInput;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.Lessons;
import dev.duality.lesson.Place;
import dev.duality.lesson.Words;
import dev.duality.trace.Mode;
import dev.duality.worker.Worker;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Runs a lesson and writes it to a file.")
final class ExportCommand implements Callable<Integer> {
    enum Format {
        JUNIT;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    private final Worker worker;
    private final PrintWriter err;

    @Parameters(paramLabel = "LESSON", description = Cli.LESSON)
    String name = "";

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = "One of: ${COMPLETION-CANDIDATES}.")
    Format format = Format.JUNIT;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The file to write.")
    String out = "";

    @Option(names = "--step", paramLabel = "N", description = "Stop after this step. Default: the last.")
    @Nullable
    Integer step;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Override one of the lesson's params.")
    Map<String, String> params = new LinkedHashMap<>();

    @Mixin
    RecordOptions records = new RecordOptions();

    ExportCommand(Worker worker, PrintWriter err) {
        this.worker = worker;
        this.err = err;
    }

    @Override
    public Integer call() {
        Path file = Cli.path("--out", out);
        Lesson lesson = lesson();
        refuseOwnFile(file, lesson);
        Outcome outcome = new Outcome(lesson, worker.run(lesson, Mode.TASKS));
        outcome.warnings().forEach(err::println);
        if (!outcome.problems().isEmpty()) {
            outcome.problems().forEach(err::println);
            return Exit.FAILED;
        }
        byte[] content =
                switch (format) {
                    case JUNIT ->
                        JUnitExport.source(
                                        lesson,
                                        outcome.trace(),
                                        worker.run(lesson, Mode.PLAIN_DRIVER),
                                        String.valueOf(file.getFileName()))
                                .getBytes(UTF_8);
                };
        try {
            AtomicFiles.write(file, content);
        } catch (IOException unwritable) {
            throw new BadInput(String.valueOf(unwritable.getMessage()));
        }
        return Exit.DONE;
    }

    private Lesson lesson() {
        Lesson lesson = records.applyTo(Lessons.read(name));
        lesson = lesson.withSetup(lesson.setup().withParams(params, new Place("--param", 0)));
        if (step == null) return lesson;
        if (step < 0 || step > lesson.steps().size()) {
            throw new BadInput(
                    new Place("--step", 0),
                    "there is no step " + step + ": the lesson has "
                            + Words.count(lesson.steps().size(), "step"));
        }
        return lesson.withSteps(lesson.steps().subList(0, step));
    }

    /** The shell completes the name of the lesson's own Java file all too readily. */
    private void refuseOwnFile(Path file, Lesson lesson) {
        Optional<Path> yaml = Lessons.yamlFile(name);
        if (yaml.isEmpty()) return;
        for (Path own :
                List.of(yaml.get(), Cli.path("topology", lesson.setup().code().path()))) {
            if (own.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
                throw new BadInput(new Place("--out", 0), file + " is a file of the lesson itself; name another");
            }
        }
    }
}
