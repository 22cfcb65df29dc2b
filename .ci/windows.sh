# shellcheck shell=sh
# What tests/windows/run and .ci/release share: building for Windows, and running under Wine.
# The caller has read setup.sh.

require_windows_tools() {
    require_build_tools
    require gcc-mingw-w64-x86-64-win32 have x86_64-w64-mingw32-gcc
    require wine have wine
    require wine64 test -x /usr/lib/wine/wine64
}

# start_wine FOLDER: keeps a Windows in that folder, which runs until stop_wine. Its services would
# otherwise start with each program, and hold that program's output open.
start_wine() {
    export WINEPREFIX="$1" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export LC_ALL=C.UTF-8 # Wine takes the encoding of names and arguments from this.
    mkdir -p "$WINEPREFIX"
    stop_wine
    wineserver -p </dev/null >/dev/null 2>&1
    wine wineboot </dev/null >"$WINEPREFIX/boot.log" 2>&1 || die "Wine did not start; see $1/boot.log"
}

# It stops only the server of $WINEPREFIX.
stop_wine() {
    wineserver -k || true
    wineserver -w
}
