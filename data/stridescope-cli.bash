# shellcheck shell=bash
# Completion for stridescope-cli. Commands and options are read from its own help.

_stridescope_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} option='' choices=''
    # Bash cuts --to=xegpu into three words.
    if [[ $word == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 1]} word=''
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $option in
    --to) choices='input block-pointers descriptors block-io xegpu xevm' ;;
    --route) choices='block-pointers descriptors' ;;
    --target) choices='pvc bmg hopper' ;;
    --triton) choices='3.6 3.8 3.9' ;;
    --fail-on) choices='missed slow fault' ;;
    --contents) choices='none ranges values' ;;
    --scope) choices='path slice address mask whole' ;;
    --format)
        case $command in
        report | capture) choices='text json sarif markdown' ;;
        compare) choices='text json html' ;;
        graph) choices='svg png pdf dot' ;;
        *) choices='text json' ;;
        esac
        ;;
    '')
        if ((COMP_CWORD == 1)); then
            choices=$(LC_ALL=C "$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
        elif [[ $word == -* ]]; then
            choices=$(LC_ALL=C "$1" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*=\?\).*/\2/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if [[ ${COMPREPLY[0]:-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
}

complete -o default -F _stridescope_cli stridescope-cli
