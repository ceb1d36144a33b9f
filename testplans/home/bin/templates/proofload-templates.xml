<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE templates SYSTEM "templates.dtd">
<templates>
  <template isTestPlan="true">
    <name>Recording a Vaadin app</name>
    <fileName>record-vaadin.jmx</fileName>
    <description><![CDATA[
      <h1>Record a Vaadin app as steps on its screen</h1>
      <ol>
        <li>Select the HTTP(S) Test Script Recorder and press Start.</li>
        <li>In a private browser window whose proxy is localhost:8888, load the app, log in, work, and log out.</li>
        <li>Press Stop. The steps appear in the plan.</li>
      </ol>
    ]]></description>
  </template>
</templates>
