package dev.duality.bench;

import dev.duality.app.Main;
import dev.duality.lesson.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import javafx.stage.Window;

/** From starting a JVM to a lesson that can be stepped, against an empty JavaFX window. */
public final class Launch {
    private static final int ROUNDS = 5;

    private Launch() {}

    static void measure() throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("duality-bench-");
        List<Double> empty = new ArrayList<>();
        List<Double> app = new ArrayList<>();
        double first = time("app", home);
        for (int round = 0; round < ROUNDS; round++) {
            empty.add(time("empty", home));
            app.add(time("app", home));
        }
        Folders.delete(home);
        Report.ratio("launch, the first ever", first, Report.percentile(empty, 0.5), "ms", 2.5);
        Report.ratio(
                "launch, median of later ones", Report.percentile(app, 0.5), Report.percentile(empty, 0.5), "ms", 2.5);
    }

    private static double time(String what, Path home) throws IOException, InterruptedException {
        String classPath = String.join(File.pathSeparator, "target/duality.jar", "target/test-classes");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        Launch.class.getName(),
                        what)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().put("DUALITY_HOME", home.toString());
        long start = System.nanoTime();
        Process process = command.start();
        if (process.getInputStream().read() < 0) {
            throw new IllegalStateException("the " + what + " window did not open");
        }
        double millis = Report.millisSince(start);
        process.waitFor();
        return millis;
    }

    /** The child: prints a line at the first frame that shows what is waited for, and then closes as a user would. */
    public static void main(String[] arguments) {
        boolean empty = arguments[0].equals("empty");
        Window.getWindows().addListener((ListChangeListener<Window>) opened -> {
            if (Window.getWindows().isEmpty()) return;
            Scene scene = Window.getWindows().get(0).getScene();
            scene.addPostLayoutPulseListener(() -> {
                if (!empty && scene.lookup("#stage .card") == null) return;
                System.out.println("ready");
                Platform.runLater(Platform::exit);
            });
        });
        if (empty) {
            Application.launch(Empty.class);
        } else {
            Main.main(new String[0]);
        }
    }

    public static final class Empty extends Application {
        @Override
        public void start(Stage stage) {
            stage.setScene(new Scene(new Pane(), 1600, 900));
            stage.show();
        }
    }
}
