#!/bin/sh
# Gives this portable Pagelift a menu entry and "Open with", for you alone. Undo it with --remove.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/pagelift.desktop
icon=$data/icons/hicolor/scalable/apps/pagelift.svg
mime=$data/mime/packages/pagelift.xml

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$mime"
else
    install -Dm644 "$here/share/pagelift.svg" "$icon"
    install -Dm644 "$here/share/pagelift-mime.xml" "$mime"
    mkdir -p "$data/applications"
    { grep -v '^Exec=' "$here/share/pagelift.desktop"; printf 'Exec="%s" %%F\n' "$here/pagelift"; } >"$entry"
fi
# Desktops that lack these tools do not need them.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
