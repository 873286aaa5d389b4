#!/bin/sh
# Adds RiskEval to this user's menu and lets it open .riskeval files. The folder itself stays where it is.
# `./install.sh --remove` undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/riskeval.desktop
type=$data/mime/packages/riskeval.xml
icon=$data/icons/hicolor/512x512/apps/riskeval.png

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    echo "RiskEval is no longer in the menu. Delete $here to remove the program."
else
    mkdir -p "$(dirname "$entry")" "$(dirname "$type")" "$(dirname "$icon")"
    cp "$here/riskeval.xml" "$type"
    cp "$here/riskeval.png" "$icon"
    # A desktop entry has quoting rules of its own.
    program=$(printf %s "$here/RiskEval-App" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$here/riskeval.desktop"; printf 'Exec="%s" %%F\n' "$program"; } >"$entry"
    echo "RiskEval is in the menu. Run this again if you move $here."
fi
if command -v update-mime-database >/dev/null && [ -d "$data/mime/packages" ]; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database -q "$data/applications" || true; fi
