@echo off
rem The proofload command for Windows. Its options for Java are explained in the launcher beside it.
setlocal
for %%F in ("%~dp0..") do set "root=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
set "compilers=1"
if "%~1"=="report" set "compilers=4"
if "%~1"=="compare" set "compilers=4"
"%java%" %JAVA_OPTS% -XX:TieredStopAtLevel=%compilers% -XX:+UseSerialGC -Dfile.encoding=UTF-8 "-Dproofload.home=%root%" -cp "%root%\lib\ext\*;%root%\lib\*" dev.proofload.cli.Main %*
exit /b %ERRORLEVEL%
