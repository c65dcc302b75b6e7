#!/bin/sh
# Puts tor-desktop in your applications menu and lets it open .tor files. With --remove, takes that back.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/tor-desktop.desktop
kind=$data/mime/packages/tor-desktop.xml
icon=$data/icons/hicolor/scalable/apps/tor-desktop.svg

mkdir -p "$(dirname "$entry")" "$(dirname "$kind")" "$(dirname "$icon")"
if [ "${1-}" = --remove ]; then
    rm -f "$entry" "$kind" "$icon"
    echo "tor-desktop is no longer in the menu."
else
    cp "$here/tor-desktop.xml" "$kind"
    cp "$here/_internal/tor_desktop/resources/icons/tor-desktop.svg" "$icon"
    # A desktop entry escapes once for its quotes and once more for the file. Through env, the path may hold a % too.
    program=$(printf %s "$here/tor-desktop" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/tor-desktop.desktop"; printf 'Exec=env "%s" %%f\n' "$program"; } > "$entry"
    echo "tor-desktop is in the menu. If you move this folder, run this again."
fi
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
