package dev.duality.testing;

import dev.duality.cli.Cli;
import java.io.PrintWriter;
import java.io.StringWriter;

/** One call of the command line, in this JVM. */
public record Command(int status, String out, String err) {
    public static Command run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cli.execute(
                arguments,
                new PrintWriter(out),
                new PrintWriter(err),
                lesson -> out.append("window: " + lesson.orElse("none")));
        return new Command(status, out.toString(), err.toString());
    }
}
