package dev.proofload.jmeter;

import dev.proofload.concurrent.Daemons;
import dev.proofload.jmeter.binding.RunStatus;
import dev.proofload.report.Progress;
import dev.proofload.report.VerdictText;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Desktop;
import java.awt.Font;
import java.awt.GridLayout;
import java.awt.event.HierarchyEvent;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** The window's latest run: its figures while it goes, and then its verdict with the reasons. For Swing's thread. */
final class RunStatusPanel extends JPanel {
    private static final long serialVersionUID = 1L;

    /** Each is dark enough for white text, and so suits any theme. */
    private static final Color PASSED = new Color(0x1A7F37);

    private static final Color FAILED = new Color(0xCF222E);
    private static final Color DOUBTFUL = new Color(0x9A6700);
    private static final Color RUNNING = new Color(0x0969DA);
    private static final Color IDLE = new Color(0x6E7781);

    private final JLabel badge = plain("");
    private final JLabel title = plain("");
    private final JButton open = new JButton();
    private final JPanel figures = new JPanel(new GridLayout(1, 0, 12, 0));
    private final JTextArea reasons = readOnly(6);
    private final JScrollPane reasonsPane = new JScrollPane(reasons);
    private final JTextArea address = readOnly(0);
    private transient Optional<RunStatus> shown = Optional.empty();

    RunStatusPanel() {
        super(new BorderLayout(0, 8));
        setBorder(BorderFactory.createEmptyBorder(8, 0, 8, 0));
        badge.setOpaque(true);
        badge.setForeground(Color.WHITE);
        badge.setFont(badge.getFont().deriveFont(Font.BOLD));
        badge.setBorder(BorderFactory.createEmptyBorder(5, 12, 5, 12));
        address.setOpaque(false);
        address.setBorder(null);
        open.addActionListener(event -> shown.flatMap(RunStatus::page).ifPresent(this::browse));

        JPanel head = new JPanel(new BorderLayout(10, 0));
        head.add(badge, BorderLayout.WEST);
        head.add(title);
        head.add(open, BorderLayout.EAST);
        JPanel body = new JPanel(new BorderLayout());
        body.add(figures, BorderLayout.NORTH);
        body.add(reasonsPane);
        add(head, BorderLayout.NORTH);
        add(body);
        add(address, BorderLayout.SOUTH);
        display(shown);

        Timer refresh = new Timer(250, event -> refresh());
        refresh.setInitialDelay(0);
        addHierarchyListener(event -> {
            if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
                if (isShowing()) {
                    refresh.start();
                } else {
                    refresh.stop();
                }
            }
        });
    }

    void refresh() {
        Optional<RunStatus> latest = RunStatus.latest();
        if (!latest.equals(shown)) {
            display(latest);
        }
    }

    private void display(Optional<RunStatus> status) {
        Optional<URI> page = status.flatMap(RunStatus::page);
        if (!page.equals(shown.flatMap(RunStatus::page))) {
            address.setText(page.map(URI::toString).orElse(""));
        }
        shown = status;
        Optional<VerdictText> verdict = status.flatMap(RunStatus::verdict);
        address.setVisible(page.isPresent());
        open.setEnabled(page.isPresent());
        open.setText(status.isPresent() && verdict.isEmpty() ? "Open live page" : "Open report");
        reasonsPane.setVisible(verdict.isPresent());
        figures.removeAll();
        if (status.isEmpty()) {
            head("NO RUN YET", IDLE, "Start the plan to see its figures and its verdict here.");
        } else if (verdict.isPresent()) {
            showVerdict(status.get().plan(), verdict.get());
        } else {
            showProgress(status.get().plan(), status.get().progress());
        }
        revalidate();
        repaint();
    }

    private void showProgress(String plan, Optional<Progress> progress) {
        head(
                "RUNNING",
                RUNNING,
                plan
                        + progress.map(now ->
                                        ": " + Math.round(now.seconds()) + " s" + (now.warmUp() ? ", warming up" : ""))
                                .orElse(": waiting for the load"));
        progress.ifPresent(now -> {
            figure("Users", Numbers.format((double) now.users()));
            figure("Samples", Numbers.format((double) now.samples()));
            figure("Errors", Numbers.format((double) now.errors()));
            figure("Samples a second", Numbers.format(now.perSecond()));
            figure(
                    "p95, last second",
                    Double.isNaN(now.p95()) ? "none" : Numbers.format(now.p95(), Metric.Unit.MILLIS));
        });
    }

    private void showVerdict(String plan, VerdictText verdict) {
        Color colour = switch (verdict.verdict()) {
            case PASS -> PASSED;
            case FAIL -> FAILED;
            case INCONCLUSIVE -> DOUBTFUL;
        };
        head(verdict.heading(), colour, plan + (verdict.scope().isEmpty() ? "" : ": " + verdict.scope()));
        reasons.setText(String.join("\n", verdict.reasons()));
        reasons.setCaretPosition(0);
    }

    private void head(String state, Color colour, String text) {
        badge.setText(state);
        badge.setBackground(colour);
        title.setText(text);
        title.setToolTipText(" " + text);
    }

    private void figure(String name, String value) {
        JLabel number = plain(value);
        number.setFont(number.getFont().deriveFont(Font.BOLD, number.getFont().getSize2D() * 1.6f));
        JPanel tile = new JPanel(new BorderLayout());
        tile.add(plain(name), BorderLayout.NORTH);
        tile.add(number);
        figures.add(tile);
    }

    /** On another thread, since starting a browser can take seconds. */
    private void browse(URI page) {
        Daemons.named("browser")
                .newThread(() -> {
                    try {
                        Desktop.getDesktop().browse(page);
                    } catch (IOException | UnsupportedOperationException e) {
                        SwingUtilities.invokeLater(() -> offerAddress(page));
                    }
                })
                .start();
    }

    private void offerAddress(URI page) {
        if (shown.flatMap(RunStatus::page).equals(Optional.of(page))) {
            String lead = "No browser could be opened from here. Copy this address into one:\n";
            address.setText(lead + page);
            address.requestFocusInWindow();
            address.select(lead.length(), address.getText().length());
        }
    }

    /** A plan's name may look like HTML. */
    private static JLabel plain(String text) {
        JLabel label = new JLabel();
        label.putClientProperty("html.disable", true);
        label.setText(text);
        return label;
    }

    private static JTextArea readOnly(int rows) {
        JTextArea area = new JTextArea(rows, 40);
        area.setEditable(false);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        return area;
    }
}
