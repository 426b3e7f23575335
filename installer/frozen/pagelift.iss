; Inno Setup 6.3 or later. installer/build.py passes Version and Root.
#define Program "{app}\pageliftw.exe"

[Setup]
AppId={{6F0B6A2E-5D0C-4B53-9C57-7A1E3C9D24B8}
AppName=Pagelift
AppVersion={#Version}
DefaultDirName={autopf}\Pagelift
DisableProgramGroupPage=yes
; Office staff are seldom administrators.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
LicenseFile={#Root}\LICENSE
UninstallDisplayIcon={#Program}
OutputDir={#Root}\dist
OutputBaseFilename=pagelift-{#Version}-setup
Compression=lzma2/max
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; Libraries of an earlier version must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Root}\dist\pagelift\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Pagelift"; Filename: "{#Program}"
Name: "{autodesktop}\Pagelift"; Filename: "{#Program}"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\Pagelift.File"; ValueType: string; ValueData: "Pagelift document"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Pagelift.File\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\Pagelift.File\shell\open"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "Pagelift"
Root: HKA; Subkey: "Software\Classes\Pagelift.File\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.pagelift"; ValueType: string; ValueData: "Pagelift.File"; Flags: uninsdeletekey
; Scans keep their usual program and gain "Open with".
Root: HKA; Subkey: "Software\Classes\.pdf\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.png\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.jpg\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.jpeg\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.tif\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.tiff\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.bmp\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.webp\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.gif\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.heic\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.heif\OpenWithProgids"; ValueType: string; ValueName: "Pagelift.File"; ValueData: ""; Flags: uninsdeletevalue

[Run]
Filename: "{#Program}"; Description: "{cm:LaunchProgram,Pagelift}"; Flags: nowait postinstall skipifsilent
