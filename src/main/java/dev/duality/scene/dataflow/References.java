package dev.duality.scene.dataflow;

import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.Purpose;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.TaskRef;
import dev.duality.trace.causes.Lineage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties each row of a foreign-key join's left table to the row that it refers to, as the subscriptions say. */
final class References {
    private static final int MOST = 40;

    private References() {}

    static void draw(PictureBuilder builder, StepSnapshot snapshot) {
        Plan plan = snapshot.plan();
        RecordCards records = new RecordCards(builder, snapshot, RowSize.SMALL);
        plan.stores().values().stream()
                .filter(store -> store.purpose() == Purpose.SUBSCRIPTIONS)
                .flatMap(store -> Stream.of(
                        snapshot.state().rows(store.name()), snapshot.state().dirty(store.name())))
                .flatMap(rows -> rows.all().stream().limit(MOST))
                .filter(subscription -> subscription.record().value() != null)
                .forEach(subscription -> {
                    List<Event> causes =
                            Lineage.causes(snapshot.trace(), subscription.id()).toList();
                    Optional<Event> request = causes.stream()
                            .filter(cause -> cause.fact() instanceof Appended record
                                    && record.meaning().isRequest())
                            .findFirst();
                    Optional<Card> from = request.flatMap(sent -> causes.stream()
                                    .filter(cause -> cause.id() < sent.id() && cause.fact() instanceof InStore)
                                    .findFirst())
                            .flatMap(row -> card(
                                    builder,
                                    snapshot,
                                    ((InStore) row.fact()).store(),
                                    ((InStore) row.fact()).task(),
                                    row.record().key()));
                    InStore held = (InStore) subscription.fact();
                    Optional<Card> to = request.flatMap(sent -> foreignStores(plan, held.store())
                            .flatMap(store -> card(
                                    builder,
                                    snapshot,
                                    store,
                                    held.task(),
                                    sent.record().key())
                                    .stream())
                            .findFirst());
                    // A subscription outlives the row that it refers to, and then ends at that row's table.
                    Optional<Rect> table = foreignStores(plan, held.store())
                            .flatMap(store -> builder.box(new Spot(Box.store(store), 0).group() + "/header").stream())
                            .findFirst();
                    if (from.isEmpty() || (to.isEmpty() && table.isEmpty())) return;
                    Rect left = from.get().box();
                    Rect right = to.map(Card::box).or(() -> table).orElseThrow();
                    double swing = 18 + Math.min(30, Math.abs(right.centreY() - left.centreY()) / 6);
                    Route route = Route.of(
                            Curve.bowed(left.x() - 1, left.centreY(), right.x() - 1, right.centreY(), -swing, 0));
                    Link link = Link.line(
                                    "reference/" + from.get().key() + ">"
                                            + request.get().record().key(),
                                    route,
                                    records.ink(snapshot.trace()
                                            .event(from.get().event())
                                            .record()),
                                    1.8,
                                    subscription.id())
                            .pointed();
                    builder.add(to.isPresent() ? link : link.broken());
                });
    }

    private static Stream<String> foreignStores(Plan plan, String subscriptions) {
        return plan.usersOf(subscriptions)
                .flatMap(node -> node.children().stream())
                .map(plan::node)
                .filter(node -> node.role() == Role.TABLE_JOIN)
                .flatMap(node -> node.stores().stream());
    }

    private static Optional<Card> card(
            PictureBuilder builder, StepSnapshot snapshot, String store, TaskRef task, @Nullable String key) {
        return snapshot.state().currentRow(store, task, key).flatMap(row -> builder.cardOf(row.id()));
    }
}
