package dev.duality.scene.flow;

import dev.duality.lesson.staging.Panel;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.panels.ListPanels;
import dev.duality.scene.panels.LogRow;
import dev.duality.scene.parts.CardFlights;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepNotice;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Plan;
import dev.duality.trace.TaskRef;
import java.util.List;
import java.util.function.Function;

/**
 * Lays out the Stream &amp; table view: input topics on top, the readings and stores as columns under them, and the
 * logs that the application writes at the bottom.
 */
public record FlowView(PictureBuilder builder, StepSnapshot snapshot) {
    /** Under this, two columns cut their values short. */
    public static final double COMFORTABLE_WIDTH = 520;

    private static final double NARROWEST = 176;
    private static final double LOWEST = 110;

    public void draw(Rect stage) {
        Plan plan = snapshot.plan();
        List<Panel> panels = PanelCatalog.existing(snapshot.options().panels(), plan);
        List<Panel> columns =
                panels.stream().filter(panel -> panel.kind() != Panel.Kind.LOG).toList();
        double notice = StepNotice.height(snapshot.trace(), snapshot.nearby());
        StepNotice.draw(builder, snapshot, stage.withHeight(notice));
        Rect whole = stage.inset(0, notice, 0);
        ListPanels lists = new ListPanels(builder, snapshot, columns);
        int across = Math.max(1, (int) ((whole.width() + PictureBuilder.GAP) / (NARROWEST + PictureBuilder.GAP)));
        int rows = (columns.size() + across - 1) / across;
        double gates = lists.gateRoom(columns);
        double least = rows * (LOWEST + gates + PictureBuilder.GAP) - PictureBuilder.GAP;
        List<Panel> inputLogs = LogRow.inputs(panels, snapshot);
        Function<RowSize, LogRow> inputs = size -> new LogRow(inputLogs, plan, size, whole.width());
        Function<RowSize, LogRow> written = size -> new LogRow(LogRow.written(panels, plan), plan, size, whole.width());
        RowSize size = inputs.apply(RowSize.MEDIUM).height()
                                + written.apply(RowSize.MEDIUM).height()
                                + least
                                + 60
                        <= whole.height()
                ? RowSize.MEDIUM
                : RowSize.SMALL;
        LogRow above = inputs.apply(size);
        LogRow below = written.apply(size);
        above.draw(builder, snapshot, whole.x(), whole.y());
        double height = columns.isEmpty()
                ? -PictureBuilder.GUTTER
                : Math.max(least, whole.height() - above.height() - below.height());
        builder.motion().arrange(above.logs());
        Rect area = new Rect(whole.x(), whole.y() + above.height(), whole.width(), height);
        // Before the columns, so that a record flies to its log, and not to a consumer that lists it too.
        below.draw(builder, snapshot, whole.x(), area.bottom() + PictureBuilder.GUTTER);
        List<Rect> cells = columns.isEmpty() ? List.of() : area.grid(columns.size(), across, PictureBuilder.GAP);
        for (int i = 0; i < cells.size(); i++) {
            // Every instance has the same copy of a global store.
            lists.draw(
                    columns.get(i),
                    cells.get(i).inset(0, gates, 0),
                    ListPanels.sizeFor(cells.get(0).inset(0, gates, 0)),
                    task -> !task.isGlobal() || task.equals(new TaskRef.Global(1)),
                    "");
        }

        new CardFlights(builder, snapshot, size).add(true);
    }
}
