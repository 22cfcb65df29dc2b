# shellcheck shell=bash
# Bash completion for hornlet. It asks `hornlet --help` for the options, so it lists none itself.

_hornlet() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help value
    help=$("$program" --help 2>/dev/null) || return
    COMPREPLY=()

    # Bash splits --name=value into three words.
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=
    value=$(awk -v name="$previous" '/^  -/ && $1 == name && $2 ~ /^[A-Z]+$/ { print $2 }' <<<"$help")

    if [[ -n $value && $value != FILE ]]; then
        return
    elif [[ -z $value && $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(awk '/^  -/ { print $1 }' <<<"$help")" -- "$word")
    else
        compopt -o default 2>/dev/null || true # File names, quoted by Bash itself.
    fi
}

complete -F _hornlet hornlet
