<?xml version="1.0"?>
<!-- Groovy is typed, like the Java beside it. -->
<ruleset xmlns="http://codenarc.org/ruleset/1.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://codenarc.org/ruleset/1.0 http://codenarc.org/ruleset-schema.xsd"
         xsi:noNamespaceSchemaLocation="http://codenarc.org/ruleset-schema.xsd">
  <ruleset-ref path="rulesets/basic.xml"/>
  <ruleset-ref path="rulesets/braces.xml"/>
  <ruleset-ref path="rulesets/unused.xml"/>
  <ruleset-ref path="rulesets/convention.xml">
    <include name="NoDef"/>
    <include name="FieldTypeRequired"/>
    <include name="MethodParameterTypeRequired"/>
    <include name="MethodReturnTypeRequired"/>
    <include name="VariableTypeRequired"/>
  </ruleset-ref>
</ruleset>
