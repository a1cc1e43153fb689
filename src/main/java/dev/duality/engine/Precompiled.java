package dev.duality.engine;

import dev.duality.engine.internals.Program;
import dev.duality.lesson.Code;
import dev.duality.lesson.Fingerprints;
import dev.duality.lesson.Folders;
import dev.duality.lesson.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The bundled lessons' classes, which the build compiles ahead: starting the compiler would be a third of a launch. They
 * go by the text of their source, so a lesson that has been edited is never taken for one of them.
 */
public final class Precompiled {
    private static final String FOLDER = "dev/duality/compiled";

    private Precompiled() {}

    /** {@code classes} is the folder of the app's own. */
    public static void write(List<Setup> setups, Path classes) throws IOException {
        Path folder = classes.resolve(FOLDER);
        Folders.delete(folder);
        Files.createDirectories(folder);
        for (Setup setup : setups) {
            try (ObjectOutputStream out =
                    new ObjectOutputStream(Files.newOutputStream(folder.resolve(name(setup.code()))))) {
                out.writeObject(LessonCompiler.afresh(setup));
            }
        }
    }

    static Optional<Program.Compiled> of(Setup setup) {
        // A jar could give a name in the source another meaning.
        if (!setup.jars().isEmpty()) return Optional.empty();
        try (InputStream in = Precompiled.class.getResourceAsStream("/" + FOLDER + "/" + name(setup.code()))) {
            return in == null
                    ? Optional.empty()
                    : Optional.of((Program.Compiled) new ObjectInputStream(in).readObject());
        } catch (IOException | ClassNotFoundException damaged) {
            // The compiler gives the same classes, only later.
            return Optional.empty();
        }
    }

    /** Classes that a newer JDK has compiled would not load, and stack traces know a class by its file's name. */
    private static String name(Code code) {
        return Fingerprints.brief(Runtime.version().feature() + " " + code.fileName() + " " + code.text());
    }
}
