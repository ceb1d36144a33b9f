<header id="top_of_page" class="card ${tone}">
  <div class="outcome">
    <h1><span class="verdict">${heading}</span> <span>${title}</span></h1>
    <#if overview??><p class="reason">${overview.reason()}<#if overview.code()?has_content> <code>${overview.code()}</code></#if></p></#if>
    <#list lead[0..*1] as sentence><p class="lead">${sentence}</p></#list>
  </div>
  <#if overview??><#list overview.facts()>
  <dl class="facts">
    <#items as fact><div><dt>${fact.name()}</dt><dd>${fact.value()}<#if fact.note()?has_content> <small>${fact.note()}</small></#if></dd></div></#items>
  </dl>
  </#list></#if>
</header>
<#if overview??>
<#list overview.figures()>
<dl id="figures">
  <#items as figure><div class="card<#if figure.bad()> fail</#if>"><dt>${figure.name()}</dt><dd>${figure.value()} <small>${figure.note()}</small></dd></div></#items>
</dl>
</#list>
<#list overview.limits()>
<div id="limits" class="card">
  <table>
    <thead><tr><th scope="col">Limit</th><th scope="col" class="number">Measured</th><td class="gauge"></td><th scope="col">Allowed</th><th scope="col" class="number">Result</th></tr></thead>
    <tbody>
    <#items as limit>
    <tr class="${limit.tone()}" title="${limit.text()}">
      <th scope="row">${limit.subject()}</th>
      <td class="number measured">${limit.measured()}</td>
      <td class="gauge"><div><i style="width:${limit.filled()}%"></i><b style="left:${limit.bound()}%"></b></div></td>
      <td class="allowed">${limit.allowed()}</td>
      <td class="number"><span class="effect">${limit.state()}</span></td>
    </tr>
    </#items>
    </tbody>
  </table>
</div>
</#list>
</#if>
<#if findings?has_content || lead?size gt 1>
<ul id="findings" class="card" aria-label="Findings">
  <#list findings as finding>
  <li class="${finding.effect}"><span class="effect">${finding.effect}</span>
    <#if finding.message?contains("\n")>
    <details><summary><p>${finding.message?keep_before("\n")} <code>${finding.code}</code></p></summary><pre tabindex="0">${finding.message?keep_after("\n")}</pre></details>
    <#else>
    <p>${finding.message} <code>${finding.code}</code></p>
    </#if>
  </li>
  </#list>
  <#list lead as sentence><#if !sentence?is_first><li class="note"><span class="effect">result</span><p>${sentence}</p></li></#if></#list>
</ul>
</#if>
