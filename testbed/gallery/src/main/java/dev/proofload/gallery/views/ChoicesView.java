package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.checkbox.CheckboxGroup;
import com.vaadin.flow.component.combobox.ComboBox;
import com.vaadin.flow.component.combobox.MultiSelectComboBox;
import com.vaadin.flow.component.formlayout.FormLayout;
import com.vaadin.flow.component.listbox.ListBox;
import com.vaadin.flow.component.listbox.MultiSelectListBox;
import com.vaadin.flow.component.radiobutton.RadioButtonGroup;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import dev.proofload.gallery.Person;
import jakarta.annotation.security.PermitAll;
import java.util.List;

@Route(value = "choices", layout = Frame.class)
@PageTitle("Choices")
@PermitAll
public final class ChoicesView extends FormLayout {
    ChoicesView() {
        Select<String> size = new Select<>();
        size.setLabel("Size");
        size.setEmptySelectionAllowed(true);
        size.setItems("Small", "Medium", "Large");
        ListBox<String> colour = new ListBox<>();
        colour.setAriaLabel("Colour");
        colour.setItems("Red", "Green", "Blue");
        MultiSelectListBox<String> extras = new MultiSelectListBox<>();
        extras.setAriaLabel("Extras");
        extras.setItems("Bag", "Card", "Ribbon");
        ComboBox<String> city = new ComboBox<>("City", Person.CITIES);
        city.setClearButtonVisible(true);
        ComboBox<String> tag = new ComboBox<>("Tag", "new", "old");
        tag.addCustomValueSetListener(custom -> Journal.note("custom tag", custom.getDetail()));
        add(
                Journal.watch("size", size),
                Journal.watch("delivery", new RadioButtonGroup<>("Delivery", List.of("Post", "Courier", "Pick-up"))),
                Journal.watch("days", new CheckboxGroup<>("Days", List.of("Monday", "Wednesday", "Friday"))),
                Journal.watch("colour", colour),
                Journal.watch("extras", extras),
                Journal.watch("city", city),
                Journal.watch("owner", new ComboBox<>("Owner", Person.first(500))),
                Journal.watch("tag", tag),
                Journal.watch("guests", new MultiSelectComboBox<>("Guests", Person.first(500))),
                new Button("Suggest a city", click -> city.setValue("Porto")));
    }
}
