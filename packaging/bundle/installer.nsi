; The Windows installer, for one user. packaging/windows_installer.py builds it, and defines
; NAME, VERSION, ICON, BUNDLE (the folder to install) and INSTALLER (the file to write).
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define WINDOW "${NAME}-window.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define FILE_TYPE "${NAME}.campaign"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define SUFFIX_KEY "Software\Classes\.tor"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define SHCNE_ASSOCCHANGED 0x08000000

Name "${NAME}"
OutFile "${INSTALLER}"
; Not $LOCALAPPDATA\${NAME}: the backups are there.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The ${NAME} developers"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and needs no administrator.$\n$\n\
    It replaces any other version. Your campaigns and backups stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your campaigns and backups stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "${NAME} is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed, because ${NAME} is running."
        ${EndIf}
    ${Loop}
!macroend

; By name, because someone may have saved a campaign in this folder.
; An upgrade does this too, so keep every name that any version has installed.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${NAME}.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\${WINDOW}"
    Delete "$INSTDIR\${NAME}.exe"
    Delete "$INSTDIR\install.md"
    Delete "$INSTDIR\uninstall.exe"
!macroend

!macro TellExplorerOfFileTypes
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Section "Program"
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    ; That script is for those who take the zip file.
    File /r /x open-tor-files.cmd "${BUNDLE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
SectionEnd

Section "Start menu"
    ; A shortcut starts in this folder, and so may a file dialog.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "${SHORTCUT}" "$INSTDIR\${WINDOW}"
SectionEnd

Section "Campaign files"
    WriteRegStr HKCU "${SUFFIX_KEY}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${SUFFIX_KEY}\OpenWithProgids" "${FILE_TYPE}" ""
    WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "${NAME} campaign"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "$INSTDIR\${WINDOW},0"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open" FriendlyAppName "${NAME}"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"$INSTDIR\${WINDOW}" "%1"'
    !insertmacro TellExplorerOfFileTypes
SectionEnd

Section "List of installed apps"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\${WINDOW},0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The ${NAME} developers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section "Uninstall"
    !insertmacro RemoveProgram
    ; Only if it is empty.
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"

    ; Another program may have taken the suffix since.
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${SUFFIX_KEY}" ""
    ${EndIf}
    DeleteRegValue HKCU "${SUFFIX_KEY}\OpenWithProgids" "${FILE_TYPE}"
    DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}"
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    !insertmacro TellExplorerOfFileTypes

    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
