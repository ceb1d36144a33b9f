@echo off
rem The proofload command for Windows. Its options for Java are explained in the launcher beside it.
setlocal
for %%F in ("%~dp0..") do set "root=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
set "optimised=-XX:TieredStopAtLevel=4 -XX:FreqInlineSize=50 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=500 -XX:Tier4InvocationThreshold=15000 -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=40000"
set "compilers=-XX:TieredStopAtLevel=1"
if "%~1"=="report" set "compilers=%optimised%"
if "%~1"=="compare" set "compilers=%optimised%"
set "options="
if defined JAVA_OPTS set "options=1"
if defined JAVA_TOOL_OPTIONS set "options=1"
if defined JDK_JAVA_OPTIONS set "options=1"
if not defined options goto run
"%java%" %JAVA_OPTS% -XX:+UseSerialGC -version >nul 2>&1
if not errorlevel 1 goto run
"%java%" %JAVA_OPTS% -XX:+UseSerialGC -version 1>&2
exit /b 2
:run
set "cache=%root%\cache"
if defined LOCALAPPDATA set "cache=%LOCALAPPDATA%\proofload"
set "archive="
if exist "%cache%\command.jsa" set archive="-XX:SharedArchiveFile=%cache%\command.jsa" -Xlog:disable
"%java%" %archive% "-Dproofload.cache=%cache%" %JAVA_OPTS% %compilers% -XX:+UseSerialGC -Dfile.encoding=UTF-8 "-Dproofload.home=%root%" -cp "%root%\lib\ext\*;%root%\lib\*" dev.proofload.cli.Main %*
exit /b %ERRORLEVEL%
