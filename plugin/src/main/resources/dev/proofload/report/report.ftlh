<#import "blocks.ftlh" as blocks>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}: ${heading}</title>
<link rel="icon" href="data:,">
<#if chartStyle??>
<style>
${chartStyle?no_esc}
<#list ["theme", "page", "overview", "tables", "charts", "blocks", "print"] as name><#include "style/" + name + ".css" parse=false></#list>
</style>
</#if>
</head>
<body data-state="${(tone == 'running')?then('running', 'ended')}">
<div id="page">
<nav aria-label="Sections">
  <div class="bar">
    <a class="brand" href="#page">Proofload</a>
    <div class="links"><#if chapters?size gt 1><#list chapters as chapter><a id="to_${chapter.id}" href="#${chapter.id}">${chapter.title}</a></#list></#if></div>
    <button type="button" id="reset_zoom" data-zoom="reset">Reset zoom</button>
    <span class="connection" role="status"><span class="when-running">Live</span><span class="when-disconnected">Not updating: the run does not answer</span></span>
  </div>
</nav>
<main>
<#include "overview.ftlh">
<#list chapters as chapter>
<section id="${chapter.id}">
  <h2>${chapter.title}</h2>
  <#list chapter.blocks as block><@blocks.show block=block first=chapter.blocks[0..<block?index]?filter(before -> before.kind == block.kind)?size == 0/></#list>
</section>
</#list>
</main>
</div>
<script type="application/json" id="chart_data">${chartData?no_esc}</script>
<#if chartScript??>
<script>${chartScript?no_esc}</script>
<script>
"use strict";
<#list ["dom", "format", "tables", "marks", "plot", "charts", "live", "page"] as name><#include "script/" + name + ".js" parse=false></#list>
</script>
</#if>
</body>
</html>
