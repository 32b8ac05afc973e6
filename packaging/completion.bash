# shellcheck shell=bash
# Completes the options of d3dspv's programs, and their choices, from --help. Anything else is a file.

_d3dspv() {
    local program=$1 word=$2 previous=$3 choices=
    if [[ $word == -* ]]; then
        choices=$("$program" --help | sed -n 's/^  \(-[^ ]*\).*/\1/p' | tr , ' ')
    elif [[ $previous =~ ^-[a-z-]+$ ]]; then
        choices=$("$program" --help | sed -n "s/^  \(-.,\)\?$previous\(,[^ ]*\)\? [A-Z]*:{\([^}]*\)}.*/\3/p" | tr , ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _d3dspv d3dspv-compiler d3dspv-shader-runner
