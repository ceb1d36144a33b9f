<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: ${heading}</title>
<link rel="icon" href="data:,">
<style>${chartStyle?no_esc}<#include "report.css" parse=false></style>
</head>
<body>
<header class="${tone}">
  <h1><span class="verdict">${heading}</span> ${title}</h1>
  <#list lead as sentence><p>${sentence}</p></#list>
  <#list findings>
  <ul>
    <#items as finding>
    <li><span class="effect ${finding.effect}">${finding.effect}</span> ${finding.message} <code>${finding.code}</code></li>
    </#items>
  </ul>
  </#list>
</header>
<#if chapters?size gt 1><nav><#list chapters as chapter><a href="#part-${chapter?counter}">${chapter.title}</a> </#list></nav></#if>
<#list chapters as chapter>
<section id="part-${chapter?counter}">
  <h2>${chapter.title}</h2>
  <#list chapter.blocks as block>
  <#if block.kind == "text">
  <p>${block.text}</p>
  <#elseif block.kind == "listing">
  <div><h3>${block.title}</h3><pre>${block.text}</pre></div>
  <#elseif block.kind == "chart">
  <figure data-chart="${block.data}"><h3>${block.title}</h3></figure>
  <#else>
  <div class="table">
  <h3>${block.title}</h3>
  <table>
    <thead><tr><#list block.columns as column><th<#if block.numeric[column?index]> class="number"</#if>>${column}</th></#list></tr></thead>
    <tbody>
    <#list block.rows as row>
    <tr><#list row as cell><td<#if block.numeric[cell?index]> class="number"</#if>><#if cell.href??><a href="${cell.href}">${cell.text}</a><#else>${cell.text}</#if></td></#list></tr>
    </#list>
    </tbody>
  </table>
  </div>
  </#if>
  </#list>
</section>
</#list>
<script>${chartScript?no_esc}</script>
<script><#include "report.js" parse=false></script>
</body>
</html>
