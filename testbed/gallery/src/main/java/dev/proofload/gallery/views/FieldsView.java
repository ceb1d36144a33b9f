package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.checkbox.Checkbox;
import com.vaadin.flow.component.datepicker.DatePicker;
import com.vaadin.flow.component.datetimepicker.DateTimePicker;
import com.vaadin.flow.component.formlayout.FormLayout;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.textfield.BigDecimalField;
import com.vaadin.flow.component.textfield.EmailField;
import com.vaadin.flow.component.textfield.IntegerField;
import com.vaadin.flow.component.textfield.NumberField;
import com.vaadin.flow.component.textfield.PasswordField;
import com.vaadin.flow.component.textfield.TextArea;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.component.timepicker.TimePicker;
import com.vaadin.flow.data.binder.Binder;
import com.vaadin.flow.data.value.ValueChangeMode;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.Locale;

@Route(value = "fields", layout = Frame.class)
@PageTitle("Fields")
@PermitAll
public final class FieldsView extends FormLayout {
    FieldsView() {
        add(
                Journal.watch("name", new TextField("Name")),
                Journal.watch("pin", new PasswordField("PIN")),
                Journal.watch("email", new EmailField("Email")),
                Journal.watch("price", new BigDecimalField("Price")),
                Journal.watch("notes", new TextArea("Notes")),
                Journal.watch("count", new IntegerField("Count")),
                Journal.watch("weight", new NumberField("Weight")),
                Journal.watch("day", new DatePicker("Day")),
                Journal.watch("time", new TimePicker("Time")),
                Journal.watch("meeting", new DateTimePicker("Meeting")),
                Journal.watch("urgent", new Checkbox("Urgent")),
                committed("Eager", ValueChangeMode.EAGER),
                committed("Lazy", ValueChangeMode.LAZY),
                committed("Timeout", ValueChangeMode.TIMEOUT),
                committed("Blur", ValueChangeMode.ON_BLUR));
        addFormItem(Journal.watch("street", new TextField()), "Street");
        addValidatedField();
    }

    private static TextField committed(String label, ValueChangeMode mode) {
        TextField field = new TextField(label);
        field.setValueChangeMode(mode);
        return Journal.watch(label.toLowerCase(Locale.ROOT), field);
    }

    private void addValidatedField() {
        TextField code = new TextField("Code");
        Binder<StringBuilder> binder = new Binder<>();
        binder.forField(code)
                .withValidator(text -> text.length() == 4, "A code has four letters")
                .bind(StringBuilder::toString, StringBuilder::append);
        add(code, new Button("Save", click -> {
            StringBuilder saved = new StringBuilder();
            if (binder.writeBeanIfValid(saved)) {
                Journal.note("saved", saved);
                Notification.show("Code saved");
            }
        }));
    }
}
