package dev.proofload.load.jmeter;

import dev.proofload.load.LoadPlan;
import dev.proofload.load.ShapeLine;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.apache.commons.lang3.StringUtils;

/** Draws the load that the panel's fields describe, with the parameters that the next run would get. For Swing's thread. */
final class ShapePreview extends JComponent {
    private static final long serialVersionUID = 1L;
    private static final Color LINE = new Color(0x2F81F7);
    private static final Color AREA = new Color(0x302F81F7, true);
    private static final Color GRID = new Color(0x40808080, true);

    private final transient Settings settings;

    ShapePreview(Settings settings) {
        this.settings = settings;
        setPreferredSize(new Dimension(400, 230));
        setToolTipText("The load that these settings give, with the parameters that the next run would get.");
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D canvas = (Graphics2D) graphics.create();
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setFont(UIManager.getFont("Label.font"));
        canvas.setColor(UIManager.getColor("Label.foreground"));
        try {
            draw(
                    canvas,
                    LoadPlan.of(settings.get(CommonParameters.SHAPE), settings).outline());
        } catch (BadInputException e) {
            canvas.drawString(
                    "No preview: " + e.getMessage(), 0, canvas.getFontMetrics().getHeight() * 2);
        }
        canvas.dispose();
    }

    private void draw(Graphics2D canvas, ShapeLine outline) {
        FontMetrics text = canvas.getFontMetrics();
        int line = text.getHeight();
        Rectangle plot = new Rectangle(line * 4, line * 3, getWidth() - line * 6, getHeight() - line * 6);
        double width =
                outline.points().stream().mapToDouble(ShapeLine.Point::x).max().orElse(1);
        double height =
                outline.points().stream().mapToDouble(ShapeLine.Point::y).max().orElse(1);
        Color ink = canvas.getColor();
        canvas.drawString(
                StringUtils.capitalize(outline.yAxis()) + " over " + outline.xAxis() + ". " + outline.caption(),
                0,
                line * 3 / 2);
        for (int quarter = 0; quarter <= 4; quarter++) {
            int y = plot.y + plot.height - plot.height * quarter / 4;
            int x = plot.x + plot.width * quarter / 4;
            String users = Numbers.format(height * quarter / 4);
            String time = Numbers.format(width * quarter / 4);
            canvas.setColor(ink);
            canvas.drawString(users, plot.x - text.stringWidth(users) - 8, y + text.getAscent() / 2);
            canvas.drawString(time, x - text.stringWidth(time) / 2, plot.y + plot.height + line + 2);
            canvas.setColor(GRID);
            canvas.drawLine(plot.x, y, plot.x + plot.width, y);
        }
        Path2D shape = new Path2D.Double();
        shape.moveTo(plot.x, plot.getMaxY());
        outline.points()
                .forEach(point -> shape.lineTo(
                        plot.x + point.x() / width * plot.width, plot.getMaxY() - point.y() / height * plot.height));
        shape.lineTo(plot.getMaxX(), plot.getMaxY());
        canvas.setColor(AREA);
        canvas.fill(shape);
        canvas.setColor(LINE);
        canvas.setStroke(new BasicStroke(2));
        canvas.draw(shape);
    }
}
