<#-- "first" says that the chapter has had no block of this kind yet. -->
<#macro show block first>
<#if block.kind == "text">
<p>${block.text}</p>
<#elseif block.kind == "listing">
<div class="listing card"><h3>${block.title}</h3><pre tabindex="0">${block.text}</pre></div>
<#elseif block.kind == "charts">
<div class="charts" id="${block.id}"><#list block.charts as chart><figure id="${chart.id}" class="card" data-chart="${chart.at}"><h3>${chart.title}</h3></figure></#list></div>
<#elseif block.kind == "foldout">
<details id="${block.id}" class="card"<#if first> open</#if>>
  <summary><b>${block.title}</b> <span class="effect fail">${block.note}</span> <span class="preview">${block.text?truncate_c(200, "…")}</span></summary>
  <pre class="message" tabindex="0">${block.text}</pre>
  <#list block.parts><div class="sides"><#items as part><div><h3>${part.title}</h3><pre tabindex="0">${part.text}</pre></div></#items></div></#list>
</details>
<#elseif block.kind == "lanes">
<@lanes block/>
<#else>
<@table block/>
</#if>
</#macro>

<#macro lanes block>
<div class="card lanes">
  <h3>${block.title}</h3>
  <#list block.bars as bar>
  <div class="lane ${bar.tone}<#if bar.lane?has_content> first</#if>">
    <b>${bar.lane}</b>
    <div class="track"><i<#if bar.open> class="open"</#if> style="left:${bar.left}%;width:${bar.width}%"></i></div>
    <span>${bar.text} <small>${bar.times}</small></span>
  </div>
  </#list>
  <div class="lane first" aria-hidden="true"><b></b><div class="ticks"><#list block.ticks as tick><span>${tick}</span></#list></div></div>
</div>
</#macro>

<#macro table block>
<div class="table card<#if block.tree> tree</#if>" id="${block.id}">
  <div class="caption"><h3>${block.title}</h3><#if block.tree || block.long><input type="search" id="${block.id}_filter" placeholder="Filter" aria-label="Filter the rows"></#if></div>
  <div class="scroll">
  <table>
    <thead><tr><#list block.columns as column><th scope="col"<#if block.numeric[column?index]> class="number"</#if>><button type="button">${column}</button></th></#list></tr></thead>
    <tbody><#list block.rows as row><@tableRow row block.numeric/></#list></tbody>
    <#list block.totals><tfoot><#items as row><@tableRow row block.numeric/></#items></tfoot></#list>
  </table>
  </div>
</div>
</#macro>

<#macro tableRow row numeric>
<tr<#if row.id??> id="${row.id}" data-depth="${row.depth}" data-charts="${row.charts}" data-note="${row.note}"</#if>><#t>
<#list row.cells as cell>
<#if row.id?? && cell?is_first>
<td style="--depth:${row.depth}"><button type="button" aria-expanded="false">${row.text}</button><#list row.tags as tag> <small>${tag}</small></#list></td><#t>
<#else>
<td<#if numeric[cell?index] || cell.tone??> class="${numeric[cell?index]?then('number', '')}<#if cell.tone??> toned ${cell.tone}</#if>"</#if>><#if cell.href??><a href="${cell.href}">${cell.text}</a><#else>${cell.text}</#if></td><#t>
</#if>
</#list>
</tr>
</#macro>
