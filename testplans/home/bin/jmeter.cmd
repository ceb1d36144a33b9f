@echo off
rem Plain JMeter for Windows, with the plugin installed. HEAP and JVM_ARGS hold options for Java.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" "@%~dp0java.options" %HEAP% %JVM_ARGS% -jar "%~dp0ApacheJMeter.jar" %*
exit /b %ERRORLEVEL%
