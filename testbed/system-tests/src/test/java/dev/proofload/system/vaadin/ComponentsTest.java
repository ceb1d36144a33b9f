package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.system.harness.Product;
import dev.proofload.vaadin.protocol.FailureKind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** Every action on every stock component, judged by what the server's listeners saw. */
class ComponentsTest {
    private GalleryUser ann;

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void fieldsTakeWhatIsTyped() {
        at("fields", """
                type | Name | Zoë "Z"
                type | PIN | 1234
                type | Email | a@b.test
                type | Price | 12.50
                type | Notes | two words
                type | Count | 7
                type | Weight | 2.5
                type | Day | 2030-12-31
                type | Time | 13:30
                type | Meeting | 2030-01-02T08:15
                check | Urgent
                uncheck | Urgent
                type | Eager | e
                type | Lazy | l
                type | Timeout | t
                type | Blur | b
                type | Street | Quay
                expect-value | Weight | 2.5
                type | Count
                """);
        saw(
                "name=Zoë \"Z\"; pin=1234; email=a@b.test; price=12.50; notes=two words; count=7; weight=2.5; day=2030-12-31;"
                        + " time=13:30; meeting=2030-01-02T08:15; urgent=true; urgent=false; eager=e; lazy=l; timeout=t; blur=b;"
                        + " street=Quay; count=null");
    }

    @Test
    void refusedSaveFailsUntilTheFieldIsValid() {
        at("fields", "type | Code | abc");
        assertThat(ann.fails(FailureKind.INVALID_FIELDS, "click | Save")).contains("four letters");
        ann.run("type | Code | abcd \n click | Save \n expect-notification || saved");
        saw("saved=abcd");
    }

    @Test
    void optionsAreChosenAndTakenBack() {
        at("choices", """
                choose | Size | Large
                expect-value | Size | Large
                unchoose | Size
                choose | Delivery | Courier
                click | Post
                check | Friday
                choose | Days | Monday
                expect-value | Days | Friday, Monday
                unchoose | Days | Friday
                choose-nth | Colour | 2
                unchoose | Colour
                choose | Extras | Ribbon
                click | Bag
                unchoose | Extras | Ribbon
                """);
        saw(
                "size=Large; size=null; delivery=Courier; delivery=Post; days=[Friday]; days=[Friday, Monday]; days=[Monday];"
                        + " colour=Green; colour=null; extras=[Ribbon]; extras=[Bag, Ribbon]; extras=[Bag]");
        ann.fails(FailureKind.NO_MATCH, "unchoose | Extras | Card");
    }

    @Test
    void comboBoxesFindOptionsBeyondTheirFirstPage() {
        at("choices", """
                choose | City | Oslo
                unchoose | City
                expect-value | City
                click | Suggest a city
                expect-value | City | Porto
                choose | City | Cork
                choose | Owner | Person 321
                choose-nth | Owner | last
                choose | Owner | Person 2
                type | Tag | rare
                choose | Guests | Person 400
                choose | Guests | Person 3
                expect-value | Guests | Person 400, Person 3
                unchoose | Guests | Person 400
                """);
        saw("city=Oslo; city=null; city=Cork; owner=Person 321; owner=Person 500; owner=Person 2; custom tag=rare;"
                + " guests=[Person 400]; guests=[Person 3, Person 400]; guests=[Person 3]");
    }

    @Test
    void gridRowsAndTheirCellsReact() {
        at("grid", """
                select-row || Person 3
                deselect-row || Person 3
                click | row "Person 4" >> Visit
                click | row "Person 170" >> Greet
                expect-text | row "Person 171" >> cell "City" | Cork
                double-click | row "Person 172"
                context-menu | row "Name"="Person 173" | Archive
                context-menu | row "Person 174" | Send >> By post
                scroll-to || 5000
                expect | Person 5000
                sort || Number desc
                expect-value | row nth=1 >> cell "Name" | Person 6000
                scroll-to || last
                type | Filter by name | Person 123
                click | row "Person 1234" >> Greet
                """);
        saw(
                "selected=Person 3; selected=null; visit=Person 4; greet=Person 170; selected=Person 172; selected=null; opened=Person 172;"
                        + " archive=Person 173; post=Person 174; sort=number DESCENDING; filter=Person 123; greet=Person 1234");
        ann.fails(FailureKind.NO_MATCH, "scroll-to || 12");
    }

    @Test
    void randomRowIsTheOneThatTheServerSees() {
        at("grid", "");
        String row = ann.run("select-row | row nth=random");
        saw("selected=Person " + row.split(" ")[0]);
    }

    @Test
    void severalRowsAreSelectedEditedAndCounted() {
        at("tables", """
                select-row | #team | Person 2
                select-row | #team | Person 4
                deselect-row | #team | Person 2
                select-all | #team
                deselect-row | #team | Person 1
                deselect-all | #team
                select-row | #team | Person 3
                click | row "Nut" >> Edit
                type | #stock >> field | Washer
                click | #stock >> Save
                expect | row "Washer" >> Edit
                expect-absent | #stock >> field
                click | #visitors >> row nth=last
                """);
        saw(
                "team=[Person 2]; team=[Person 2, Person 4]; team=[Person 4]; team=[Person 1, Person 2, Person 3, Person 4];"
                        + " team=[Person 2, Person 3, Person 4]; team=[]; team=[Person 3]; article=Washer; visitor=330");
        ann.fails(FailureKind.WRONG_TARGET, "select-all | #stock");
    }

    @Test
    void treeShowsChildrenWhileTheyAreExpanded() {
        at("tree", """
                expect-absent | row "Ireland"
                expand | #places | Europe
                expand | #places | Europe
                expand | #places | Ireland
                select-row | #places | Galway
                expect-value | #places >> row nth=5 >> cell "Place" | Norway
                collapse | #places | Europe
                expect-absent | #places >> row "Galway"
                expand | #places | Europe
                expect | #places >> row "Galway"
                expand | #places | Islands
                select-row | #places | Island 111
                select-row | #places >> row nth=last
                """);
        saw("expanded=[Europe]; expanded=[Ireland]; place=Galway; collapsed=[Europe]; expanded=[Europe];"
                + " expanded=[Islands]; place=Island 111; place=Antarctica");
        ann.fails(FailureKind.WRONG_TARGET, "expand | #places | Antarctica");
    }

    @Test
    void virtualListIsScrolledAndSearched() {
        at("tree", """
                expect-text | #callers | Person 2
                click | #callers >> row ~"Person 222" >> Call
                scroll-to | #callers | last
                expect-text | #callers | Person 300
                """);
        saw("call=Person 222");
    }

    @Test
    void menusAndShortcutsReachTheirListeners() {
        at("overlays", """
                click | Print
                click | As text
                click | menuitem "Large"
                context-menu | Sticky note | Copy
                context-menu | Sticky note | Move >> To the top
                expect-absent | Copy
                click | icon="vaadin:trash"
                type | Search | maps
                press | Search | Enter
                press || F2
                press || Alt+K
                """);
        assertThat(ann.fails(FailureKind.NO_MATCH, "context-menu | Sticky note | To the top"))
                .contains("\"Move\"");
        ann.run("context-menu | Sticky note | Copy");
        saw("menu=print; menu=text; menu=large picture; context=copy; context=top; clicked=trash; search=maps;"
                + " shortcut=F2; shortcut=Alt+K; context=copy");
    }

    @Test
    void dialogsAreAnsweredAndLeaveThePageUsable() {
        at("overlays", """
                click | Rename
                type | Title | First
                click | OK
                click | Rename
                type | Title | Second
                press | Title | Enter
                click | Rename
                close-dialog
                expect-absent | dialog
                click | Delete
                click | Keep
                click | Delete
                click | Delete
                click | Notify
                expect-notification || All is well
                wait-for-absent | notification
                click | Print
                log-out
                """);
        saw("renamed=First; renamed=Second; answer=keep; answer=delete; menu=print");
    }

    @Test
    void sectionsShowTheirContentOnceOpened() {
        at("sections", "");
        ann.fails(FailureKind.HIDDEN, "click | Agree");
        ann.fails(FailureKind.HIDDEN, "type | To | Bob");
        ann.run("""
                click | Closed
                click | Payment
                type | Card | 42
                expect-absent | Nothing to pay
                click | Small print
                click | Agree
                type | From | Ann
                click | Receiver
                type | To | Bob
                expect-absent | From
                """);
        saw("tab=Closed; card=42; small print=true; clicked=agree; from=Ann; to=Bob");
    }

    @Test
    void unknownComponentTakesPropertiesEventsAndCalls() {
        at("sections", """
                set-property | #rating | stars=4
                fire-event | #rating | praise {"event.detail.words": "very good"}
                call-method | tag=star-rating | tip ["Bob", 3]
                """);
        saw("stars=4; praise=very good; tip=Bob 3");
        assertThat(ann.fails(FailureKind.WRONG_TARGET, "call-method | #rating | tap"))
                .contains("Nearest: \"tip\"");
        ann.fails(FailureKind.WRONG_TARGET, "fire-event | #rating | blame");
        ann.fails(FailureKind.WRONG_TARGET, "set-property | #rating | moons=1");
    }

    @Test
    void backRetracesLinksAndPageLoads() {
        at("sections", """
                click | To the fields
                click | link "Grid"
                back
                expect-route || fields
                back
                click | To the choices
                reload
                expect | Owner
                open || files
                back
                expect-route || choices
                back
                expect | Small print
                """);
        assertThat(ann.user.route()).isEqualTo("sections");
    }

    @Test
    void preservedViewOutlivesAReloadAndCanRefuseToBeLeft() {
        at("draft", """
                type | Draft | Dear Bob
                reload
                expect-value | Draft | Dear Bob
                click | Home
                click | Stay
                expect-route || draft
                click | Home
                click | Leave
                expect | Welcome
                """);
        assertThat(ann.user.route()).isEmpty();
    }

    @Test
    void uploadsArriveWhole() throws IOException {
        at("files", "upload || LICENSE \n expect-text || Received LICENSE \n upload || año 1.pdf 120KB");
        byte[] licence = Files.readAllBytes(Product.CHECKOUT.resolve("LICENSE"));
        CRC32 sum = new CRC32();
        sum.update(licence);
        assertThat(String.join("; ", ann.journal()))
                .startsWith("upload=LICENSE application/octet-stream " + licence.length + " " + sum.getValue()
                        + "; uploads=finished; upload=año 1.pdf application/pdf 122880 ");
        assertThatThrownBy(() -> ann.run("upload || missing.txt")).hasMessageContaining("Cannot read the file");
        assertThatThrownBy(() -> ann.run("upload || big.bin 33MB")).hasMessageContaining("32 MiB");
    }

    @Test
    void downloadsAreFetchedAndChecked() {
        at("files", "download | Report | Cork,12 \n download | Invoice \n download | Receipt | Paid");
        saw("download=report.csv; download=invoice.txt; download=receipt.txt");
        assertThat(ann.fails(FailureKind.EXPECTATION, "download | Report | Lyon"))
                .contains("city,total");
        assertThat(ann.fails(FailureKind.EXPECTATION, "download | Empty file")).contains("is empty");
        assertThat(ann.fails(FailureKind.EXPECTATION, "download | link \"Home\""))
                .contains("no file");
    }

    private void at(String route, String steps) {
        ann = new GalleryUser(Gallery.shared(build()), Gallery.newAccount(), route);
        ann.run(steps);
    }

    private void saw(String lines) {
        assertThat(String.join("; ", ann.journal())).isEqualTo(lines);
    }
}
