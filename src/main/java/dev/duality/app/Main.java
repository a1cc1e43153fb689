package dev.duality.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duality.cli.Cli;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The jar's entry. It must not extend {@code Application}, or the JVM would look for JavaFX on the module path. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Cli.execute(arguments, writer(FileDescriptor.out), writer(FileDescriptor.err), DualityApp::open));
    }

    /** UTF-8 whatever the locale, which in a container or a CI job is often plain ASCII. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8)));
    }
}
