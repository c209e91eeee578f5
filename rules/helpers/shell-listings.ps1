# The shell's state as bash text.

function Get-Sorted($names) {
    $sorted = [string[]]@($names)
    [Array]::Sort($sorted, [StringComparer]::Ordinal)
    , $sorted
}

function Get-Attributes([string]$name) { Format-Attributes (Get-Referent $name) }

function Format-Attributes([string]$name) {
    $flags = [string]$sh.Attributes[$name]
    -join @(foreach ($letter in 'a', 'A', 'i', 'n', 'r', 't', 'x', 'l', 'u') { if ($flags.Contains($letter)) { $letter } })
}

# Returns "=value", or nothing for a variable that is unset.
function Format-Stored([string]$name, [string]$quoting = 'escape.DoubleQuoteAll') {
    if ($null -eq ($array = $sh.Arrays[$name])) {
        $value = if ($sh.References[$name]) { $sh.References[$name] } else { Find-Value $name }
        return $(if ($null -eq $value) { '' } else { '=' + @(Invoke-Service $quoting @($value))[0] })
    }
    $keys, $values = (Get-Keys $name), @(Invoke-Service 'escape.DoubleQuoteAll' (Get-Items $name))
    $entries = for ($i = 0; $i -lt $keys.Length; $i++) {
        $key = if ($keys[$i] -cmatch '^[~#]|^[@*]\z|[\s''"\\|&;()<>!{}*[?\]^$`]') { @(Invoke-Service 'escape.DoubleQuoteAll' @($keys[$i]))[0] } else { $keys[$i] }
        "[$key]=$($values[$i])"
    }
    '=(' + ($entries -join ' ') + $(if ($array.Keyed -and $keys.Length) { ' )' } else { ')' })
}

function Format-Declaration([string]$name) {
    "declare -$((Format-Attributes $name) -creplace '^\z', '-') $name$(Format-Stored $name)`n"
}

# ${name@A}
function Format-Assignment([string]$name, [bool]$whole) {
    $name = Get-Referent $name
    if ($whole -and $sh.Arrays[$name]) { return (Format-Declaration $name).TrimEnd() }
    $flags = Format-Attributes $name
    $value = if ($null -ne $v[$name]) { '=' + (Convert-Value $v[$name] 'Q') }
    if ($flags) { "declare -$flags $name$value" } elseif ($value) { "$name$value" } else { '' }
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
    $wanted = $flags -creplace '[pg]', ''
    $all = if ($builtin -eq 'local') { Get-Sorted $sh.Frames[$sh.Call.Frame].get_Keys() } else { Get-Declared }
    foreach ($name in $all) { if (-not $wanted -or $sh.Attributes[$name] -cmatch "[$wanted]") { Write-Out (Format-Declaration $name) } }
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
        if (-not $sh.Functions[$name]) { $sh.Status = 1 } elseif ($flags.Contains('F')) { Write-Out "$name`n" } else { Write-Out (Format-Function $name) }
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
    $start = $global:LastStart
    $lines = @(foreach ($name in (Get-Declared)) {
            $inherited = $sh.Attributes[$name] -ceq 'x' -or ($null -ne $start -and [object]::ReferenceEquals($start.Vars[$name], $v[$name]) -and $null -ne $v[$name])
            if (-not $inherited) { Format-Declaration $name }
        })
    foreach ($name in $sh.Functions.get_Keys()) { $lines += "$name() $($sh.Functions[$name].Text)`n" }
    if ($sh.Arguments.Length) { $lines += "set -- $(Format-Words $sh.Arguments)`n" }
    $lines += "PIPS_SHELL_PID=$($sh.ShellPid) BASH_ARGV0=$(Format-Words $sh.Script) SECONDS=$(Get-Computed 'SECONDS')`n"
    (-join $lines) + @(Invoke-Service 'builtin.ShellOptions' (Get-OptionsOn))[2] + $(if ($sh.Status -and -not $sh.Trace) { "(exit $($sh.Status)) && :`n" })
}
