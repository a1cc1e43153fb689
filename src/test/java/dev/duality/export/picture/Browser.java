package dev.duality.export.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium, driven by its DevTools protocol over a pipe, so that no port is opened and no driver is needed. */
final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final List<JsonNode> events = new ArrayList<>();
    private int calls;
    private String session;

    Browser(Path profile) throws IOException {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        if ("true".equals(System.getenv("CI"))) {
            assertThat(chromium).as("chromium on the PATH").isPresent();
        }
        assumeTrue(chromium.isPresent(), "The exported page is not tested: there is no chromium on the PATH.");
        // Chromium wants the pipe on descriptors 3 and 4, which only a shell can arrange.
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null",
                chromium.get().toString(),
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1366,768",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) command.add("--no-sandbox");
        command.add("about:blank");
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        // Unblocks a read from a browser that hangs.
        CompletableFuture.delayedExecutor(3, TimeUnit.MINUTES).execute(process::destroyForcibly);
        String target = call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .asText();
        session = call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .get("sessionId")
                .asText();
        for (String domain : List.of("Page", "Network", "Runtime", "Log")) call(domain + ".enable", Map.of());
    }

    void open(Path page) throws IOException {
        events.clear();
        call("Page.navigate", Map.of("url", page.toUri().toString()));
        while (events("Page.loadEventFired").isEmpty()) events.add(read());
    }

    void prefer(String feature, String value) throws IOException {
        call("Emulation.setEmulatedMedia", Map.of("features", List.of(Map.of("name", feature, "value", value))));
    }

    void press(String... keys) throws IOException {
        for (String key : keys) {
            call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key));
            call("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key));
        }
    }

    void click(String selector) throws IOException {
        JsonNode box = evaluate("document.querySelector('" + selector + "').getBoundingClientRect().toJSON()");
        for (String type : List.of("mousePressed", "mouseReleased")) {
            call(
                    "Input.dispatchMouseEvent",
                    Map.of(
                            "type",
                            type,
                            "button",
                            "left",
                            "clickCount",
                            1,
                            "x",
                            box.get("x").asDouble() + 8,
                            "y",
                            box.get("y").asDouble() + 8));
        }
    }

    /** What a reader sees in an element, without what is hidden. */
    String text(String selector) throws IOException {
        return evaluate("document.querySelector('" + selector + "').innerText").asText();
    }

    JsonNode evaluate(String script) throws IOException {
        JsonNode reply =
                call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
        assertThat(reply.has("exceptionDetails")).as(reply.toString()).isFalse();
        return reply.at("/result/value");
    }

    /** The parameters of each event of a kind since the page was opened. */
    List<JsonNode> events(String method) {
        return events.stream()
                .filter(event -> event.path("method").asText().equals(method))
                .map(event -> event.get("params"))
                .toList();
    }

    JsonNode call(String method, Map<String, ?> params) throws IOException {
        Map<String, Object> request = new HashMap<>(Map.of("id", ++calls, "method", method, "params", params));
        if (session != null) request.put("sessionId", session);
        process.getOutputStream().write((JSON.writeValueAsString(request) + "\0").getBytes(UTF_8));
        process.getOutputStream().flush();
        JsonNode message = read();
        for (; message.path("id").asInt() != calls; message = read()) events.add(message);
        assertThat(message.has("error")).as(message.toString()).isFalse();
        return message.get("result");
    }

    private JsonNode read() throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (int next = process.getInputStream().read();
                next != 0;
                next = process.getInputStream().read()) {
            if (next < 0) throw new EOFException("Chromium has ended");
            message.write(next);
        }
        return JSON.readTree(message.toByteArray());
    }

    /** Chromium ends when its pipe closes. Its helpers must be gone too before the profile can be deleted. */
    @Override
    public void close() throws IOException {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.getOutputStream().close();
        process.onExit().join();
        helpers.forEach(ProcessHandle::destroyForcibly);
    }
}
