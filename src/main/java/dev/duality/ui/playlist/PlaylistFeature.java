package dev.duality.ui.playlist;

import dev.duality.lesson.BadInput;
import dev.duality.lesson.Words;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.kit.Notices;
import dev.duality.ui.kit.Overlay;
import dev.duality.ui.lessons.LessonList;
import dev.duality.ui.shell.Shell;
import dev.duality.worker.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;

/** Offers playlists in the File menu and in the list of lessons. */
public final class PlaylistFeature {
    private static final String SUBJECT = "playlist";

    private final Programme programme;
    private final Notices notices;
    private final Overlay overlay;
    private final Node stage;
    private final Supplier<Optional<Path>> chooser;
    /** Read ahead, since that reads every lesson that they name. */
    private final CompletableFuture<List<Playlist>> bundled = CompletableFuture.supplyAsync(
            () -> PlaylistReader.BUNDLED.stream().map(PlaylistReader::bundled).toList(),
            work -> Threads.start("playlists", work));

    private PlaylistFeature(Shell shell, Supplier<Optional<Path>> chooser) {
        this.chooser = chooser;
        programme = new Programme(shell.models(), shell.opener(), shell.desk().origin());
        notices = shell.notices();
        overlay = shell.overlay();
        stage = shell.bench().stages().own();
    }

    /** {@code chooser} asks the user for a playlist's file. */
    public static Programme install(Shell shell, Supplier<Optional<Path>> chooser) {
        PlaylistFeature feature = new PlaylistFeature(shell, chooser);
        shell.bench().follow(feature.programme);
        shell.header().addToFile(() -> List.of(feature.menu()));
        shell.opener().addToList(feature::list);
        return feature.programme;
    }

    private Menu menu() {
        Menu menu = new Menu("Playlist");
        List<MenuItem> items = menu.getItems();
        bundled.join().forEach(playlist -> items.add(Controls.item(playlist.title(), () -> start(playlist))));
        items.add(Controls.item("Open a playlist…", () -> Platform.runLater(this::choose)));
        programme.position().getValue().ifPresent(at -> {
            items.add(new SeparatorMenuItem());
            for (int i = 0; i < at.playlist().entries().size(); i++) {
                Programme.Position to = new Programme.Position(at.playlist(), i);
                items.add(Controls.checkItem(
                        (i + 1) + ". " + to.entry().title(), i == at.index(), () -> programme.go(to)));
            }
            items.add(Controls.item("Close the playlist", () -> {
                programme.close();
                notices.withdraw(SUBJECT);
            }));
        });
        return menu;
    }

    private void list(LessonList list) {
        list.addPart("Playlists");
        for (int i = 0; i < PlaylistReader.BUNDLED.size(); i++) {
            Playlist playlist = bundled.join().get(i);
            String summary = Words.count(playlist.entries().size(), "lesson") + ", with speaker notes.";
            entry(
                    list,
                    PlaylistReader.BUNDLED.get(i),
                    playlist.title(),
                    summary,
                    playlist.minutes() + " min",
                    () -> start(playlist));
        }
        entry(list, "file", "Open a playlist…", "A text file that names one lesson a line.", "", this::choose);
    }

    /** An entry that looks like a lesson's, and does something else. */
    private void entry(LessonList list, String id, String title, String summary, String state, Runnable action) {
        list.addEntry("playlist-" + id, title, summary, state, false);
        ScrollPane scroll = (ScrollPane)
                list.getChildren().filtered(ScrollPane.class::isInstance).get(0);
        ((Button) scroll.getContent().lookup("#lesson-playlist-" + id)).setOnAction(pressed -> {
            overlay.close();
            action.run();
        });
    }

    private void choose() {
        chooser.get()
                .ifPresent(file -> Threads.start("playlist", () -> {
                    try {
                        Playlist playlist = PlaylistReader.read(file);
                        Platform.runLater(() -> start(playlist));
                    } catch (BadInput bad) {
                        Platform.runLater(() -> notices.warn(SUBJECT, String.valueOf(bad.getMessage())));
                    }
                }));
    }

    private void start(Playlist playlist) {
        notices.withdraw(SUBJECT);
        stage.requestFocus();
        programme.go(new Programme.Position(playlist, 0));
    }
}
