# Bash completion for bodyhop(6). The names come from the program itself.

# _bodyhop_names PROGRAM HEADING COLUMN [OPTION]: one column of a section of
# --list.
_bodyhop_names() {
    "$1" --list "${@:4}" 2>/dev/null | awk -v heading="$2" -v column="$3" '
        /^[^ ]/ { inside = $1 == heading }
        inside && /^  [^ ]/ {
            print $column
            if (heading == "Minds" && $2 ~ /^ai-/) print $2
        }'
}

# The bots that the line defines so far.
_bodyhop_bots() {
    grep -o -e '--bot[ =][[:alnum:]_-]*=' <<<"$COMP_LINE" | cut -c7- | tr -d =
}

# _bodyhop_values PROGRAM OPTION VALUE: what may follow the value's last "=".
_bodyhop_values() {
    case $2,$3 in
    --mind,*=* | --player,*=*) _bodyhop_names "$1" Minds 1 && _bodyhop_bots ;;
    --mind,*) { echo player && echo all && _bodyhop_names "$1" Bodies 2; } |
        sed 's/$/=/' ;;
    --difficulty,*) echo 1 2 3 4 5 ;;
    --join,* | --watch,*)
        if [[ $COMP_LINE =~ --share-dir[\ =]([^ ]+) ]]; then
            _bodyhop_names "$1" Shared 1 \
                "--share-dir=${BASH_REMATCH[1]/#\~/$HOME}"
        else
            _bodyhop_names "$1" Shared 1
        fi
        ;;
    --spawn,*=*) ;;
    --spawn,*) _bodyhop_names "$1" Bodies 2 | sed 's/$/=/' ;;
    --legend,*=*)
        echo player
        _bodyhop_names "$1" Tiles 2
        _bodyhop_names "$1" Bodies 2
        ;;
    esac
}

_bodyhop() {
    local line=${COMP_LINE:0:COMP_POINT} words='' file_action=''
    local word=${line##* } before=${line% *}
    local option=${before##* } help
    help=$("$1" --help 2>/dev/null)

    if [[ $word == --*=* ]]; then
        option=${word%%=*} word=${word#*=}
    fi
    if [[ $option == --* && $help == *"  $option FILE "* ]]; then
        file_action='file'
    elif [[ $option == --* && $help == *"  $option DIR "* ]]; then
        file_action='directory'
    elif [[ $option == --* && $help == *"  $option "[[:upper:]]* ]]; then
        words=$(_bodyhop_values "$1" "$option" "$word")
    elif [[ $word == -* ]]; then
        words=$(awk '/^  --/ { print $1 }' <<<"$help")
    else
        words=$(_bodyhop_names "$1" Maps 1) file_action='file'
    fi

    # Readline replaces only what follows the last "=".
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${word##*=}")
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    if [[ $file_action ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY \
            < <(compgen -A "$file_action" -- "$2")
    fi
}

complete -F _bodyhop bodyhop
