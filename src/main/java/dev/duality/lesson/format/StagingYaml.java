package dev.duality.lesson.format;

import static dev.duality.lesson.format.yaml.YamlSpelling.scalar;

import dev.duality.lesson.DataType;
import dev.duality.lesson.Setup;
import dev.duality.lesson.format.yaml.YamlFields;
import dev.duality.lesson.format.yaml.YamlNode;
import dev.duality.lesson.format.yaml.YamlSpelling;
import dev.duality.lesson.staging.Light;
import dev.duality.lesson.staging.Panel;
import dev.duality.lesson.staging.Staging;
import dev.duality.lesson.staging.View;
import dev.duality.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes the fields that say what the stage shows, which a lesson and a step have in common. */
final class StagingYaml {
    static final List<String> STEP_FIELDS = List.of("view", "panels", "compare", "light");

    private StagingYaml() {}

    /** {@code variants} are the names that {@code compare} may give. */
    static Staging read(YamlFields fields, Setup setup, List<String> variants) {
        if (fields.among(STEP_FIELDS).isEmpty()) return Staging.NONE;
        String compare = fields.text("compare");
        if (!compare.isEmpty() && !compare.equals(Staging.NO_COMPARISON) && !variants.contains(compare)) {
            throw fields.required("compare")
                    .bad("unknown variant " + Wording.quoted(compare) + "; " + Wording.suggestion(compare, variants));
        }
        List<YamlNode> lit = fields.optional("light")
                .map(node -> node instanceof YamlNode.Mapping ? List.of(node) : node.items())
                .orElse(List.of());
        return new Staging(
                fields.optional("view").map(view -> view.parsed(View::named)).orElse(null),
                fields.items("panels").stream()
                        .map(panel -> panel(panel, setup))
                        .toList(),
                compare,
                lit.stream().map(light -> light(light, setup)).toList());
    }

    private static Panel panel(YamlNode node, Setup setup) {
        YamlFields fields = fields(node, "a panel", Panel.Kind.class, "title", "bytes");
        Panel.Kind kind = kind(node, fields, "a panel", Panel.Kind.class);
        YamlNode subject = fields.required(Wording.of(kind));
        return new Panel(
                kind,
                kind.ofTopic() ? subject.parsed(setup::declaredOrInternal) : subject.text(),
                fields.text("title"),
                fields.text("bytes").equalsIgnoreCase("true"));
    }

    private static Light light(YamlNode node, Setup setup) {
        YamlFields fields = fields(node, "`light`", Light.Kind.class, "key", "value", "note", "compared");
        Light.Kind kind = kind(node, fields, "`light`", Light.Kind.class);
        YamlNode subject = fields.required(Wording.of(kind));
        String value =
                fields.optional("value").map(given -> given.data(DataType.JSON)).orElse(null);
        return new Light(
                kind,
                kind.ofTopic() ? subject.parsed(setup::declaredOrInternal) : subject.text(),
                fields.optional("key").map(key -> key.data(DataType.JSON)).orElse(null),
                value,
                value == null && fields.optional("value").isPresent(),
                fields.text("note"),
                fields.text("compared").equalsIgnoreCase("true"));
    }

    private static List<String> names(Class<? extends Enum<?>> kinds) {
        return Stream.of(kinds.getEnumConstants()).map(Wording::of).toList();
    }

    private static YamlFields fields(YamlNode node, String what, Class<? extends Enum<?>> kinds, String... others) {
        return new YamlFields(
                node,
                what,
                Stream.concat(names(kinds).stream(), Stream.of(others)).toList());
    }

    private static <E extends Enum<E>> E kind(YamlNode node, YamlFields fields, String what, Class<E> kinds) {
        List<String> given = fields.among(names(kinds));
        if (given.size() != 1) throw node.bad(what + " needs exactly one of " + String.join(", ", names(kinds)));
        return Wording.parseEnum(what, given.get(0), kinds);
    }

    /** A step's fields, one to an item. */
    static List<String> write(Staging staging) {
        List<String> fields = new ArrayList<>();
        if (staging.view() != null) fields.add("view: " + Wording.of(staging.view()));
        if (!staging.panels().isEmpty()) {
            fields.add("panels: " + YamlSpelling.list(staging.panels(), StagingYaml::write));
        }
        if (!staging.compare().isEmpty()) fields.add("compare: " + scalar(staging.compare()));
        if (!staging.light().isEmpty()) fields.add("light: " + YamlSpelling.list(staging.light(), StagingYaml::write));
        return fields;
    }

    static String write(Panel panel) {
        return "{" + Wording.of(panel.kind()) + ": " + scalar(panel.subject())
                + (panel.title().isEmpty() ? "" : ", title: " + scalar(panel.title()))
                + (panel.bytes() ? ", bytes: true" : "") + "}";
    }

    private static String write(Light light) {
        return "{" + Wording.of(light.kind()) + ": " + scalar(light.subject())
                + (light.key() == null ? "" : ", key: " + scalar(light.key()))
                + (light.value() == null ? "" : ", value: " + scalar(light.value()))
                + (light.tombstone() ? ", value: null" : "")
                + (light.note().isEmpty() ? "" : ", note: " + scalar(light.note()))
                + (light.compared() ? ", compared: true" : "") + "}";
    }
}
