<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${plan}: ${heading}</title>
<link rel="icon" href="data:,">
<style><#include "report.css" parse=false></style>
</head>
<body>
<header class="${verdict}">
  <h1><span class="verdict">${heading}</span> ${plan}</h1>
  <p>${scope}</p>
  <#list headlines as headline><p>${headline}</p></#list>
  <#list findings>
  <ul>
    <#items as finding>
    <li><span class="effect ${finding.effect}">${finding.effect}</span> ${finding.message} <code>${finding.code}</code></li>
    </#items>
  </ul>
  </#list>
</header>
<#list chapters as chapter>
<section>
  <h2>${chapter.title}</h2>
  <#list chapter.blocks as block>
  <#if block.kind == "text">
  <p>${block.text}</p>
  <#elseif block.kind == "listing">
  <h3>${block.title}</h3>
  <pre>${block.text}</pre>
  <#elseif block.kind == "table">
  <h3>${block.title}</h3>
  <table>
    <thead><tr><#list block.columns as column><th<#if block.numeric[column?index]> class="number"</#if>>${column}</th></#list></tr></thead>
    <tbody>
    <#list block.rows as row>
    <tr><#list row as cell><td<#if block.numeric[cell?index]> class="number"</#if>>${cell}</td></#list></tr>
    </#list>
    </tbody>
  </table>
  </#if>
  </#list>
</section>
</#list>
</body>
</html>
