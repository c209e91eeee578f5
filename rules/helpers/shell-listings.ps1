# The shell's state as bash text.

function Get-Sorted($names) {
    $sorted = [string[]]@($names)
    [Array]::Sort($sorted, [StringComparer]::Ordinal)
    , $sorted
}

function Test-ComputedArray([string]$name) {
    $sh.Attributes[$name] -eq '!' -and $name -cmatch '^(?:PIPESTATUS|GROUPS|DIRSTACK|FUNCNAME|BASH_(?:VERSINFO|SOURCE|LINENO))\z'
}

function Get-Attributes([string]$name) { Format-Attributes (Get-Referent $name) }

function Format-Attributes([string]$name) {
    $flags = if (Test-ComputedArray $name) { 'a' } else { [string]$sh.Attributes[$name] }
    -join @(foreach ($letter in 'a', 'A', 'i', 'n', 'r', 't', 'x', 'l', 'u') { if ($flags.Contains($letter)) { $letter } })
}

# Returns "=value", or nothing for a variable that is unset.
function Format-Stored([string]$name, [string]$quoting = 'escape.DoubleQuoteAll') {
    if ($null -eq ($array = $sh.Arrays[$name]) -and (Test-ComputedArray $name)) { $array = Get-Array $name }
    if ($null -eq $array) {
        $value = if ($sh.References[$name]) { $sh.References[$name] } else { Find-Value $name }
        return $(if ($null -eq $value) { '' } else { '=' + @(Invoke-Service $quoting @($value))[0] })
    }
    $keys, $values = (Get-Keys $name), @(Invoke-Service 'escape.DoubleQuoteAll' (Get-Items $name))
    $entries = for ($i = 0; $i -lt $keys.Length; $i++) {
        "[$(Format-Key $keys[$i])]=$($values[$i])"
    }
    '=(' + ($entries -join ' ') + $(if ($array.Keyed -and $keys.Length) { ' )' } else { ')' })
}

function Format-Key([string]$key) {
    if ($key -cmatch '^[~#]|^[@*]\z|[\s''"\\|&;()<>!{}*[?\]^$`]') { @(Invoke-Service 'escape.DoubleQuoteAll' @($key))[0] } else { $key }
}

function Format-Declaration([string]$name) {
    "declare -$((Format-Attributes $name) -creplace '^\z', '-') $name$(Format-Stored $name)`n"
}

# ${name@A}
function Format-Assignment([string]$name, $value) {
    if ($name -cnotmatch '^[A-Za-z_]') { return '' }
    $name = Get-Referent $name
    $flags = Format-Attributes $name
    if ($null -ne $value) { $value = '=' + (Convert-Value $value 'Q') }
    if ($flags) { "declare -$flags $name$value" } elseif ($value) { "$name$value" } else { '' }
}

# ${name[@]@A} and ${@@A}, as words.
function Format-ListAssignment([string]$name, [string[]]$values) {
    if ($name -cnotmatch '^[A-Za-z_]') { return , @(if ($values.Length) { 'set', '--'; Invoke-Service 'escape.SingleQuoteAll' $values }) }
    $name = Get-Referent $name
    $text = if ($sh.Arrays[$name]) { (Format-Declaration $name).TrimEnd() } else { Format-Assignment $name $values[0] }
    , @(if ($text -cmatch '^declare ') { $text.Split([char[]]32, 3) } elseif ($text) { $text })
}

# ${name[@]@k} gives keys and values as words, and @K as one quoted text.
function Get-Pairs([string]$name, [bool]$quoted) {
    $name = Get-Referent $name
    $keys, $values = (Get-Keys $name), (Get-Items $name)
    if ($null -eq $sh.Arrays[$name] -or -not $keys.Length) { return , @(foreach ($value in $values) { Convert-Value $value 'Q' }) }
    if (-not $quoted) { return , @(for ($i = 0; $i -lt $keys.Length; $i++) { $keys[$i], $values[$i] }) }
    $values = @(Invoke-Service 'escape.DoubleQuoteAll' $values)
    $text = @(for ($i = 0; $i -lt $keys.Length; $i++) { (Format-Key $keys[$i]), $values[$i] }) -join ' '
    , @(if ($sh.Arrays[$name].Keyed) { "$text " } else { $text })
}

function Get-Declared {
    $names = [Collections.Generic.SortedSet[string]]::new((Get-Names ''), [StringComparer]::Ordinal)
    foreach ($name in $sh.Attributes.get_Keys()) { if ($sh.Attributes[$name] -ne '!') { $null = $names.Add($name) } }
    , [string[]]@($names)
}

function Write-Declarations([string]$builtin, [object[]]$names, [string]$flags) {
    foreach ($name in $names) {
        if ($name -is [string] -and ($null -ne $v[$name] -or $null -ne $sh.Attributes[$name])) { Write-Out (Format-Declaration $name) }
        else { Write-Failure "${builtin}: ${name}: not found" }
    }
    if ($names.Length) { return }
    if (-not $flags -and $builtin -ne 'local') { Write-Variables; return }
    $kinds, $others = ($flags -creplace '[^aA]'), ($flags -creplace '[pgaA]')
    $wanted = "^$(if ($kinds) { "(?=.*[$kinds])" })$(if ($others) { ".*[$others]" })"
    $all = if ($builtin -eq 'local') { Get-Sorted $sh.Frames[$sh.Call.Frame].get_Keys() } else { Get-Declared }
    foreach ($name in $all) { if ([string]$sh.Attributes[$name] -cmatch $wanted) { Write-Out (Format-Declaration $name) } }
}

# set with no arguments.
function Write-Variables {
    $sh.Status = 0
    foreach ($name in (Get-Names '')) { Write-Out "$name$((Format-Stored $name 'escape.QuoteWhereNeeded') -creplace '^=''''\z', '=')`n" }
    Write-Functions @() 'f'
}

function Format-Function([string]$name) {
    (Send-Request 'shell' @('listing', $name, $sh.Functions[$name].Text))[0]
}

function Write-Functions([object[]]$names, [string]$flags) {
    foreach ($name in $names) {
        if (-not $sh.Functions[$name]) { $sh.Status = 1 } elseif ($flags.Contains('F')) { Write-Out "$(if ($flags.Contains('p')) { 'declare -f ' })$name`n" } else { Write-Out (Format-Function $name) }
    }
    if ($names.Length) { return }
    foreach ($name in (Get-Sorted $sh.Functions.get_Keys())) {
        $own = "$(if ($sh.Functions[$name].Readonly) { 'r' })$(if ($sh.Exports["BASH_FUNC_$name%%"]) { 'x' })"
        if ($flags -cmatch '[xr]' -and -not $own.Contains($Matches[0])) { continue }
        if (-not $flags.Contains('F')) { Write-Out (Format-Function $name) }
        if ($flags.Contains('F') -or $own) { Write-Out "declare -f$own $name`n" }
    }
}

# Prints options in the form for on or for off, where {0} is the name. The status says whether all are on.
function Write-Options([string[]]$names, [string]$on, [string]$off) {
    $sh.Status = 0
    foreach ($name in $names) {
        if ($sh.Options[$name]) { Write-Out ($on -f $name) } else { Write-Out ($off -f $name); $sh.Status = 1 }
    }
}

# Text that gives a new shell this one's variables, functions, options and arguments. The environment goes by itself.
function Format-State {
    $start = $sh.Start
    $lines = @(foreach ($name in (Get-Declared)) {
            $inherited = $sh.Attributes[$name] -ceq 'x' -or $name -ceq 'BASH_EXECUTION_STRING' -or ([object]::ReferenceEquals($start.Vars[$name], $v[$name]) -and $null -ne $v[$name])
            if (-not $inherited) { Format-Declaration $name }
        })
    foreach ($name in $sh.Functions.get_Keys()) { $lines += "$name() $($sh.Functions[$name].Text)`n" }
    if ($sh.Arguments.Length) { $lines += "set -- $(Format-Words $sh.Arguments)`n" }
    $lines += "PIPS_SHELL_PID=$($sh.ShellPid) BASH_ARGV0=$(Format-Words $sh.Script) SECONDS=$(Get-Computed 'SECONDS')`n"
    (-join $lines) + @(Invoke-Service 'builtin.ShellOptions' (Get-OptionsOn))[2] + $(if ($sh.Status -and -not $sh.Trace) { "(exit $($sh.Status)) && :`n" })
}
