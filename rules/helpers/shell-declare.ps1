# declare, local, export, readonly and unset.

# An item is a word, or a table with the Name and Items of an array.
function Invoke-Declare([string]$builtin, [object[]]$items) {
    if ($builtin.Equals('local') -and $items.Length -eq 1 -and (Add-PlainLocal $items[0])) { return }
    $on = $off = ''
    for ($first = 0; $items[$first] -is [string] -and $items[$first] -cmatch '^[-+].'; $first++) {
        if ($items[$first] -eq '--') { $first++; break }
        if ($items[$first][0] -eq '-') { $on += $items[$first].Substring(1) } else { $off += $items[$first].Substring(1) }
    }
    $declares = $builtin -ne 'export' -and $builtin -ne 'readonly'
    if ("$on$off" -cmatch $(if ($declares) { '[^aAfFgilnprtux]' } else { '[^aAfnp]' })) { Stop-Refused "${builtin}: pips does not know the option `"-$($Matches[0])`"" }
    if ($builtin -eq 'local' -and $null -eq $sh.Call.Frame) { Write-Failure 'local: can only be used in a function'; return }
    if (-not $declares) {
        $letter = if ($builtin -eq 'export') { 'x' } else { 'r' }
        if ($on.Contains('n')) { $off = $letter } else { $on += $letter }
        $on = $on.Replace('n', '')
    }
    $sh.Status = 0
    $items = @(for ($i = $first; $i -lt $items.Length; $i++) { $items[$i] })
    if ($on -match 'f') { Edit-Functions $builtin $items $on $off; return }
    if (-not $items.Length -or ($declares -and $on.Contains('p'))) { Write-Declarations $builtin $items $on; return }
    $local = $declares -and $null -ne $sh.Call.Frame -and -not $on.Contains('g')
    $failed = 0
    foreach ($item in $items) {
        $sh.Status = 0
        :line do { if ($on.Contains('g')) { Set-Global $builtin $item $on $off } else { Set-Declared $builtin $item $on $off $local } } while (0)
        if ($sh.Status) { $failed = 1 }
    }
    $sh.Status = $failed
}

# Does `local name=value` for a name with no attributes, which is most of a function's cost, or returns false.
function Add-PlainLocal($item) {
    $shell = $sh
    if ($item -isnot [string] -or $item -cnotmatch '^([A-Za-z_][A-Za-z0-9_]*)=' -or $shell.AllExport -or $null -eq $shell.Call.Frame) { return $false }
    $name, $frame = $Matches[1], $shell.Frames[$shell.Call.Frame]
    if ($flags = $shell.Attributes[$name]) { return $false }
    if (-not $frame.ContainsKey($name)) { $frame[$name] = $shell.Vars[$name], $flags, $null, $null, $shell.Exports[$name] }
    $shell.Attributes[$name] = ''
    $shell.Vars[$name] = $item.Substring($name.Length + 1)
    $shell.Status = 0
    $true
}

function Set-Declared([string]$builtin, $item, [string]$on, [string]$off, [bool]$local) {
    $key = $value = $null
    if ($item -isnot [string]) { $name, $append = $item.Name, $item.Append }
    elseif ($item -cmatch '(?s)^([A-Za-z_][A-Za-z0-9_]*)(?:\[(.*?)\])?(?:(\+?)=(.*))?\z') { $name, $key, $append, $value = $Matches[1], $Matches[2], [bool]$Matches[3], $Matches[4] }
    else { Stop-Line "${builtin}: ``$item': not a valid identifier" }
    if ($null -ne $key -and ($builtin -eq 'export' -or $builtin -eq 'readonly')) { Stop-Line "${builtin}: ``$name[$key]': not a valid identifier" }
    if ($key -cmatch '[$`]') { $null, $key = Split-Reference "$name[$key]" }
    if ($local) { Add-Local $builtin $name }
    if ($sh.References[$name] -and -not "$on$off".Contains('n')) {
        $name, $referred = Resolve-Reference $name
        if ($null -ne $referred -and "$on$off") { Stop-Refused "${builtin}: a name reference to an element cannot be given attributes" }
        if ($null -ne $referred) { $key = $referred }
    }
    if ($on.Length -or $off.Length -or $null -ne $key) { Set-Attributes $builtin $name $(if ($null -ne $key -and -not $on.Contains('A') -and $sh.Attributes[$name] -cnotmatch 'A') { $on + 'a' } else { $on }) $off }
    elseif ($null -eq $sh.Attributes[$name]) { $sh.Attributes[$name] = '' }
    if ($item -isnot [string]) { Set-Array $name $item.Items -Append:$append }
    elseif ($null -eq $value) { }
    elseif ($on.Contains('n')) { Set-Referent $builtin $name $value }
    elseif ($null -ne $key) { Set-Element $name $key $value -Append:$append }
    elseif ($sh.Attributes[$name] -match 'a' -and $value -cmatch '(?s)^\(.*\)\z') { & (Request-Code @('array', "$name$(if ($append) { '+' })=$value")) }
    else { Set-Value $name $value -Append:$append }
    if ($on.Contains('r') -and -not $sh.Attributes[$name].Contains('r')) { $sh.Attributes[$name] += 'r' }
}

# A local starts unset, and is exported where the variable that it hides is.
function Add-Local([string]$builtin, [string]$name) {
    $frame = $sh.Frames[$sh.Call.Frame]
    if ($frame.ContainsKey($name)) { return }
    $flags = [string]$sh.Attributes[$name]
    if ($flags.Contains('r')) { Stop-Line "${builtin}: ${name}: readonly variable" }
    $frame[$name] = @($v[$name], $sh.Attributes[$name], $sh.Arrays[$name], $sh.References[$name], $sh.Exports[$name])
    # It starts with what `name=value function` gave it.
    $before = $sh.Call.Frame - 1
    if ($before -ge 0 -and $before -ne $sh.Call.Outer.Frame -and $sh.Frames[$before].ContainsKey($name)) { return }
    $v.Remove($name)
    if (-not $flags.Length) { return }
    $sh.Arrays.Remove($name)
    $sh.References.Remove($name)
    $sh.Attributes[$name] = if ($flags.Contains('x')) { 'x' } else { '' }
}

# Read-only comes last, after the value, so it is left to the caller.
function Set-Attributes([string]$builtin, [string]$name, [string]$on, [string]$off) {
    $flags = [string]$sh.Attributes[$name]
    if ($flags.Equals('!')) { return }
    if ($flags.Contains('r') -and $off.Contains('r')) { Stop-Line "${builtin}: ${name}: readonly variable" }
    if ($flags.Contains('a') -and $on.Contains('A')) { Stop-Line "${builtin}: ${name}: cannot convert indexed to associative array" }
    if ($flags.Contains('A') -and $on.Contains('a')) { Stop-Line "${builtin}: ${name}: cannot convert associative to indexed array" }
    if ($flags -match 'a' -and $off -match 'a') { Stop-Line "${builtin}: ${name}: cannot destroy array variables in this way" }
    if ($on.Contains('l')) { $off += 'u' }
    if ($on.Contains('u')) { $off += 'l' }
    $new = ''
    foreach ($letter in 'a', 'A', 'i', 'n', 'r', 't', 'x', 'l', 'u') {
        if (($flags.Contains($letter) -or ($letter -ne 'r' -and $on.Contains($letter))) -and -not $off.Contains($letter)) { $new += $letter }
    }
    if ($new -cmatch '[aAi].*n' -or $new.Contains('aA')) { Stop-Refused "${builtin}: ${name}: the attributes $new are not supported together" }
    if ($new.Contains('n') -and $null -ne $v[$name]) { Set-Referent $builtin $name $v[$name] }
    $sh.Attributes[$name] = $new
    if (-not $new.Contains('n') -and $sh.References[$name]) { $v[$name] = $sh.References[$name]; $sh.References.Remove($name) }
    if ($new -match 'a') { if ($null -ne $v[$name] -and $null -eq $sh.Arrays[$name]) { $null = Edit-Array $name } }
    elseif (-not $new.Contains('x')) { $sh.Exports.Remove($name) }
    elseif ($null -ne $v[$name]) { $sh.Exports[$name] = "$name=$($v[$name])" }
}

function Set-Referent([string]$builtin, [string]$name, [string]$target) {
    if ($sh.Attributes[$name] -cmatch 'r' -and $sh.References[$name]) { Stop-Line "${name}: readonly variable" }
    if ($target -cnotmatch '(?s)^[A-Za-z_][A-Za-z0-9_]*(?:\[.+\])?\z') {
        if (-not $sh.References[$name] -and $builtin) { $sh.Attributes[$name] = ([string]$sh.Attributes[$name]).Replace('n', '') }
        Stop-Line $(if ($builtin) { "${builtin}: ``$target': invalid variable name for name reference" } else { "``$target': not a valid identifier" })
    }
    if ($target.Equals($name)) { Stop-Refused "${name}: a name reference to itself is not supported" }
    $sh.References[$name] = $target
    if ($sh.Attributes[$name] -cmatch 'x') { $sh.Exports[$name] = "$name=$target" }
    $v.Remove($name)
}

# declare -g reaches the variable that the outermost local hides.
function Set-Global([string]$builtin, $item, [string]$on, [string]$off) {
    $name = if ($item -is [string]) { $item -creplace '(?s)[^A-Za-z0-9_].*', '' } else { $item.Name }
    $hiding = @(foreach ($frame in $sh.Frames) { if ($frame.ContainsKey($name)) { $frame } })[0]
    if ($null -eq $hiding) { Set-Declared $builtin $item $on $off $false; return }
    $visible = Save-Variable $name
    Restore-Variable $name $hiding[$name]
    try { Set-Declared $builtin $item $on $off $false } finally { $hiding[$name] = Save-Variable $name; Restore-Variable $name $visible }
}

function Edit-Functions([string]$builtin, [object[]]$names, [string]$on, [string]$off) {
    if (-not $names.Length -or "$on$off" -cnotmatch '[xr]') { Write-Functions $names $on; return }
    foreach ($name in $names) {
        if (-not $sh.Functions[$name]) { Write-Failure "${builtin}: ${name}: not a function"; continue }
        if ($on.Contains('x')) { Export-Function $name }
        if ($off.Contains('x')) { $sh.Exports.Remove("BASH_FUNC_$name%%") }
        if ($on.Contains('r')) { $sh.Functions = $sh.Functions.Clone(); $sh.Functions[$name] += @{ Readonly = $true } }
    }
}

function Remove-Names([string[]]$references, [switch]$Functions, [switch]$Variables, [switch]$Reference) {
    $sh.Status = 0
    if ($Functions -and $Variables) { Write-Failure 'unset: cannot simultaneously unset a function and a variable'; return }
    foreach ($word in $references) {
        $name, $key = Split-Reference $word
        if ($Reference -and -not $Functions -and $sh.Attributes[$name] -cnotmatch 'n') { continue }
        $known = $name -and ($null -ne $v[$name] -or $null -ne $sh.Attributes[$name])
        if ($Functions -or (-not $Variables -and -not $known -and $null -eq $key)) { Remove-Function $word; continue }
        if (-not $name) { Write-Failure "unset: ``$word': not a valid identifier"; continue }
        if (-not $Reference -and $sh.References[$name]) {
            $name, $referred = Resolve-Reference $name
            if ($null -ne $referred) { $key = $referred }
        }
        if ($sh.Attributes[$name] -cmatch 'r') { Write-Failure "unset: ${name}: cannot unset: readonly variable" }
        elseif ($null -ne $key) { :line do { Remove-Element $name $key } while (0) }
        else { Clear-Name $name }
    }
}

function Remove-Function([string]$name) {
    if (-not $sh.Functions[$name]) { return }
    if ($sh.Functions[$name].Readonly) { Write-Failure "unset: ${name}: cannot unset: readonly function"; return }
    $sh.Functions = $sh.Functions.Clone()
    $sh.Functions.Remove($name)
    $sh.Exports.Remove("BASH_FUNC_$name%%")
}

# Unsetting a caller's local uncovers what it hides. A function's own local stays local.
function Clear-Name([string]$name) {
    for ($i = $sh.Frames.Count - 1; $i -ge 0 -and -not $sh.Frames[$i].ContainsKey($name); $i--) { }
    if ($i -lt 0 -or $i -eq $sh.Call.Frame) {
        Restore-Variable $name
        if ($i -ge 0) { $sh.Attributes[$name] = '' }
        return
    }
    Restore-Variable $name $sh.Frames[$i][$name]
    $sh.Frames[$i].Remove($name)
}
