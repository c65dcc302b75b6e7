@echo off
rem Lets a double click open .tor files, for this user only. If you move this folder, run this again.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.tor" /f /ve /d "tor-desktop.campaign"
reg add "%classes%\tor-desktop.campaign" /f /ve /d "tor-desktop campaign"
set "program=%~dp0tor-desktop-window.exe"
setlocal EnableDelayedExpansion
reg add "%classes%\tor-desktop.campaign\DefaultIcon" /f /ve /d "!program!,0"
reg add "%classes%\tor-desktop.campaign\shell\open\command" /f /ve /d "\"!program!\" \"%%1\""
pause
