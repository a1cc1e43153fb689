package dev.duality.trace.words;

import dev.duality.trace.Event;

/** Plain text with no markup, so that a user's keys and values stay as they are. {@code event} is what it speaks of. */
public record Sentence(Tone tone, String text, int event) {
    public enum Tone {
        PLAIN("•"),
        /** Bookkeeping that most readers can pass over. */
        ASIDE("–"),
        MATCH("✓"),
        MISS("✗"),
        WARNING("!"),
        FAILURE("!");

        private final String sign;

        Tone(String sign) {
            this.sign = sign;
        }

        /** Colour is never the only signal. */
        public String sign() {
            return sign;
        }
    }

    static Sentence plain(Event event, String text) {
        return new Sentence(Tone.PLAIN, text, event.id());
    }

    static Sentence aside(Event event, String text) {
        return new Sentence(Tone.ASIDE, text, event.id());
    }

    static Sentence match(Event event, String text) {
        return new Sentence(Tone.MATCH, text, event.id());
    }

    static Sentence miss(Event event, String text) {
        return new Sentence(Tone.MISS, text, event.id());
    }
}
