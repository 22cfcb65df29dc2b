# shellcheck shell=sh
# What run, tests/run and .ci/run share: installing missing tools, and building.
# The caller sets `root` to the project's folder. Nothing here uses standard input or output.

have() { command -v "$1" >/dev/null 2>&1; }

die() {
    echo "error: $*" >&2
    exit 2
}

# require PACKAGE TEST...: marks a Debian package for install_missing, unless TEST succeeds.
missing=
require() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 </dev/null || missing="$missing $package"
}

# shellcheck disable=SC2086 # $missing is a list of words, and $sudo may be none.
install_missing() {
    [ -n "$missing" ] || return 0
    have apt-get || die "please install these first (the names are Debian's):$missing"
    sudo=
    if [ "$(id -u)" != 0 ]; then
        have sudo || die "please run this as root first: apt-get install$missing"
        sudo=sudo
    fi
    echo "Installing missing tools with ${sudo:+sudo }apt-get:$missing" >&2
    # One unreachable source fails the update, although the others may have all that is needed.
    $sudo apt-get update -qq >&2 </dev/null || true
    quietly $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends $missing || die "could not install:$missing"
    missing=
}

compiler() { ${CC:-cc} "$@"; }
finds_header() { echo "#include <$1>" | compiler -E -; }

require_build_tools() {
    require gcc compiler --version
    require libc6-dev finds_header stdio.h
    require meson have meson
    require ninja-build have ninja
}

require_test_tools() {
    require_build_tools
    require pkg-config have pkg-config
    require check pkg-config --exists check
    require python3 have python3
    require binutils have objdump
}

# What builds and lints the web page. Debian's emscripten does not find its own modules unaided.
install_web_tools() {
    require_build_tools
    require emscripten have emcc
    require nodejs have node
    require npm have npm
    install_missing
    export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
    web=${root:?}/src/web
    cmp -s "$web/package-lock.json" "$web/node_modules/.installed" && return
    quietly npm ci --prefix "$web" --ignore-scripts --no-audit --no-fund ||
        die "could not install the packages of $web/package.json"
    cp "$web/package-lock.json" "$web/node_modules/.installed"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    chatter=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$chatter" >&2
    return 1
}

# configure FOLDER [OPTION...]: makes a build folder, or brings one up to date.
configure() {
    folder=$1
    shift
    [ ! -f "$folder/build.ninja" ] || set -- --reconfigure "$@"
    quietly meson setup "$@" "$folder" "${root:?}"
}
