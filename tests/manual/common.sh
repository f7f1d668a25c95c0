# shellcheck shell=bash
# A transcript is an indented block that starts with `$ COMMAND`. It may leave lines out, and `...` stands for any text.

# Usage: transcripts_of PAGE...
transcripts_of() {
    sed -n '/^    \$ /,/^[^ ]/s/^    //p' "$@"
}

# Usage: shows FILE LINE. Some line of the file has that line of a transcript in it.
shows() {
    local pattern
    pattern=$(sed -e 's/[][\.*^$]/\\&/g' -e 's/ *\\\.\\\.\\\. */.*/g' <<<"$2")
    grep -q -- "$pattern" "$1" || fail "$1 lacks: $2" "$(head -n 60 "$1")"
}
