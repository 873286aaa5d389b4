; Inno Setup 6.3 or later. It installs for the current user, so it needs no administrator.
; bundle.py defines Version, Bundle (the frozen folder) and Program.

[Setup]
AppId=RiskEval
AppName=RiskEval
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\RiskEval
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
UninstallDisplayIcon={app}\{#Program}
WizardStyle=modern
SolidCompression=yes

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An older version's libraries must not mix with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\RiskEval"; Filename: "{app}\{#Program}"
Name: "{autodesktop}\RiskEval"; Filename: "{app}\{#Program}"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.riskeval"; ValueType: string; ValueData: "RiskEval.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\RiskEval.Project"; ValueType: string; ValueData: "RiskEval project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\RiskEval.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\{#Program},0"
Root: HKA; Subkey: "Software\Classes\RiskEval.Project\shell\open\command"; ValueType: string; ValueData: """{app}\{#Program}"" ""%1"""

[Run]
Filename: "{app}\{#Program}"; Description: "{cm:LaunchProgram,RiskEval}"; Flags: nowait postinstall skipifsilent
