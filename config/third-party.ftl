<#-- The list of one module's libraries, for the zip's licenses folder. -->
The libraries in this part of Proofload, with the licences that their makers declare. Where a library's jar holds a
licence text or a notice, the folder of its name beside this file has a copy.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
  ${library.url}
</#if>
<#list entry.getValue() as name>
  Licence: ${name}
</#list>
<#list library.licenses as license>
<#if license.url??>
  ${license.url}
</#if>
</#list>
</#list>
