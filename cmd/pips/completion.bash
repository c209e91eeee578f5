# Tab completion for pips. Where pips has nothing to offer, bash offers file names.
_pips_complete() {
    local word typed=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2"; do typed+=(":$word"); done
    COMPREPLY=()
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <("${1/#\~\//$HOME/}" complete "${typed[@]}" 2>/dev/null)
}
complete -o default -F _pips_complete pips pips.exe
