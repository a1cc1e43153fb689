package dev.duality.app;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Asks the user for a playlist to open, or a file to export to. Each answer is empty if they cancel. */
interface FilePicker {
    Optional<Path> playlist();

    Optional<Path> toSave(String suggestedName);

    /** The system's dialogs, unless another picker has been put among the window's properties. */
    static FilePicker of(Stage window) {
        return (FilePicker) window.getProperties().computeIfAbsent(FilePicker.class, none -> new SystemPicker(window));
    }

    /** Each dialog starts where the last one ended. */
    final class SystemPicker implements FilePicker {
        private final Stage owner;
        private Optional<File> last = Optional.empty();

        private SystemPicker(Stage owner) {
            this.owner = owner;
        }

        @Override
        public Optional<Path> playlist() {
            return chosen(chooser("Open a playlist").showOpenDialog(owner));
        }

        @Override
        public Optional<Path> toSave(String suggestedName) {
            FileChooser chooser = chooser("Export");
            String pattern = "*" + suggestedName.substring(suggestedName.lastIndexOf('.'));
            chooser.setInitialFileName(suggestedName);
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(pattern, pattern));
            return chosen(chooser.showSaveDialog(owner));
        }

        private FileChooser chooser(String title) {
            FileChooser chooser = new FileChooser();
            chooser.setTitle(title);
            last.filter(File::isDirectory).ifPresent(chooser::setInitialDirectory);
            return chooser;
        }

        private Optional<Path> chosen(@Nullable File file) {
            if (file != null) last = Optional.ofNullable(file.getParentFile());
            return Optional.ofNullable(file).map(File::toPath);
        }
    }
}
