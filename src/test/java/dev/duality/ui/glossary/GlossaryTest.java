package dev.duality.ui.glossary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GlossaryTest {
    private static List<String> termsIn(String text) {
        return Glossary.uses(text).stream().map(use -> use.term().name()).toList();
    }

    @Test
    void everyTermIsFoundByItsOwnName() {
        assertThat(Glossary.terms())
                .allSatisfy(
                        term -> assertThat(termsIn("The " + term.name() + ".")).containsExactly(term.name()));
    }

    @Test
    void theLongerTermWinsAndAPartOfANameIsNoTerm() {
        assertThat(termsIn("The active segment of a repartition topic has Tombstones."))
                .containsExactly("Active segment", "Repartitioning", "Tombstone");
        assertThat(termsIn("commit.interval.ms, duality-counts-changelog, multitasking"))
                .isEmpty();
    }
}
