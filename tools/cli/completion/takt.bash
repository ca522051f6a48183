# Completion for takt in bash. It reads commands and options from takt's own help, so it is never out of date.
# shellcheck shell=bash

_takt() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 words=''
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        words="$("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*  .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        words="$("$program" help "${COMP_WORDS[1]}" 2>/dev/null | grep -E '^(Usage|  --)' | sed 's/\(.\)  .*/\1/' |
            grep -oE -- '--[a-z-]+' | sort -u) --help"
    elif [[ $previous == --target ]]; then
        words=$("$program" help export | sed -n 's/^  \([a-z][a-z]*\)   *.*/\1/p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n "s/^  $previous \([a-z0-9][a-z0-9]*\) .*/\1/p")
    fi
    # shellcheck disable=SC2207 # macOS's bash has no mapfile, and none of these words has a blank
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _takt takt
