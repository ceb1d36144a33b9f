package dev.proofload.jmeter.element.gui;

import dev.proofload.jmeter.element.ElementKind;
import javax.swing.JPopupMenu;
import org.apache.jmeter.assertions.gui.AbstractAssertionGui;
import org.apache.jmeter.config.gui.AbstractConfigGui;
import org.apache.jmeter.control.gui.AbstractControllerGui;
import org.apache.jmeter.gui.util.MenuFactory;
import org.apache.jmeter.samplers.gui.AbstractSamplerGui;
import org.apache.jmeter.threads.gui.ThreadGroupGui;
import org.apache.jmeter.timers.gui.AbstractTimerGui;
import org.apache.jmeter.visualizers.gui.AbstractVisualizer;

/** Where an element stands in JMeter's Add menu, which also gives it that kind's icon and context menu. */
enum Menu {
    THREADS(MenuFactory.THREADS, ThreadGroupGui.class),
    CONTROLLER(MenuFactory.CONTROLLERS, AbstractControllerGui.class),
    SAMPLER(MenuFactory.SAMPLERS, AbstractSamplerGui.class),
    CONFIG(MenuFactory.CONFIG_ELEMENTS, AbstractConfigGui.class),
    TIMER(MenuFactory.TIMERS, AbstractTimerGui.class),
    ASSERTION(MenuFactory.ASSERTIONS, AbstractAssertionGui.class),
    LISTENER(MenuFactory.LISTENERS, AbstractVisualizer.class);

    private final String category;
    private final Class<?> stockGui;

    Menu(String category, Class<?> stockGui) {
        this.category = category;
        this.stockGui = stockGui;
    }

    static Menu of(ElementKind kind) {
        return valueOf(kind.name());
    }

    String category() {
        return category;
    }

    Class<?> stockGui() {
        return stockGui;
    }

    JPopupMenu popup() {
        return switch (this) {
            case THREADS -> new ThreadGroupGui().createPopupMenu();
            case CONTROLLER -> MenuFactory.getDefaultControllerMenu();
            case SAMPLER -> MenuFactory.getDefaultSamplerMenu();
            case CONFIG -> MenuFactory.getDefaultConfigElementMenu();
            case TIMER -> MenuFactory.getDefaultTimerMenu();
            case ASSERTION -> MenuFactory.getDefaultAssertionMenu();
            case LISTENER -> MenuFactory.getDefaultVisualizerMenu();
        };
    }
}
