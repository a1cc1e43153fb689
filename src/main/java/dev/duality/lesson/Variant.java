package dev.duality.lesson;

import java.util.Map;

/** The same records under other settings. Each topic named here replaces the lesson's declaration of it. */
public record Variant(String name, Map<String, String> params, Map<String, String> config, Map<String, Topic> topics) {
    public Setup applyTo(Setup setup) {
        return setup.withParams(params).withConfig(config).withTopics(topics);
    }
}
