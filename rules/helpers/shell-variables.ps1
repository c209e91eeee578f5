# Reading and writing variables. Code in loops goes to $v itself, and comes here when that finds nothing,
# or when the variable has attributes.

function Get-Value([string]$name) {
    $value = $v[$name]
    if ($null -eq $value) { $value = Find-Value $name }
    if ($null -eq $value) { Get-Unset $name } else { $value }
}

# Returns $null for a variable that is unset.
function Find-Value([string]$name) {
    $value = $v[$name]
    if ($null -ne $value -or -not $sh.Attributes[$name]) { return $value }
    if ($sh.Attributes[$name] -eq '!') { return Get-Computed $name }
    if (-not $sh.References[$name]) { return $null }
    # A circle of namerefs reads as unset.
    $status = $sh.Status
    :line do {
        $name, $key = Resolve-Reference $name
        $status = $null
    } while (0)
    if ($null -ne $status) { $sh.Status = $status; $null } elseif ($null -eq $key) { Find-Value $name } else { Get-Element $name $key -Optional }
}

function Get-Unset([string]$name) {
    if ($sh.Options['nounset']) { Stop-Unset $name 'unbound variable' }
    ''
}

# Only a command line's own shell ends with 127.
function Stop-Unset([string]$name, [string]$message) {
    Write-Failure "${name}: $message"
    Stop-Shell $(if ($sh.Level -or $sh.Options['errexit'] -or $sh.FromFile) { 1 } else { 127 })
}

function Set-Value([string]$name, [string]$value, [switch]$Append) {
    $flags = [string]$sh.Attributes[$name]
    if ($flags.Length -and -not $flags.Equals('x')) {
        if ($flags.Contains('n')) { Set-ThroughReference $name $value $Append; return }
        if ($flags.Contains('r')) { Stop-Line "${name}: readonly variable" }
        if ($flags.Contains('a') -or $flags.Contains('A')) { Set-Element $name '0' $value -Append:$Append; return }
        if ($flags.Equals('!')) { Set-Computed $name $value; return }
        $value = Convert-Assigned $flags $v[$name] $value $Append
    }
    elseif ($Append) { $value = [string]$v[$name] + $value }
    $v[$name] = $value
    if ($sh.AllExport -and -not $flags.Contains('x')) { $sh.Attributes[$name] = $flags += 'x' }
    if ($flags.Contains('x')) { $sh.Exports[$name] = "$name=$value" }
}

# A for loop points a nameref at each word. Returns whether the loop goes on.
function Set-LoopValue([string]$name, [string]$value) {
    :line do {
        if ($sh.Attributes[$name] -cmatch 'n') { Set-Referent '' $name $value } else { Set-Value $name $value }
        return $true
    } while (0)
    $false
}

function Convert-Assigned([string]$flags, [string]$old, [string]$value, [bool]$append) {
    if ($flags.Contains('i')) {
        $number = Invoke-Arithmetic $value
        if ($append) { $number = Get-Arithmetic (Invoke-Arithmetic $old) '+' $number }
        return [string]$number
    }
    if ($append) { $value = $old + $value }
    if ($flags.Contains('l')) { Convert-Case $value ',,' } elseif ($flags.Contains('u')) { Convert-Case $value '^^' } else { $value }
}

function Set-ThroughReference([string]$name, [string]$value, [bool]$append) {
    if (-not $sh.References[$name]) { Set-Referent '' $name $value; return }
    $name, $key = Resolve-Reference $name
    if ($null -eq $key) { Set-Value $name $value -Append:$append } else { Set-Element $name $key $value -Append:$append }
}

# Returns the name at the end of a chain of namerefs, and its subscript or $null.
function Resolve-Reference([string]$name) {
    $key = $null
    for ($links = 0; $target = $sh.References[$name]; $links++) {
        if ($links -eq 8) { Stop-Line "warning: ${name}: circular name reference" }
        $name, $key = Split-Reference $target
    }
    $name, $key
}

# Splits "name" or "name[subscript]", and expands the subscript. Anything else has no name.
function Split-Reference([string]$reference) {
    if ($reference -cnotmatch '(?s)^([A-Za-z_][A-Za-z0-9_]*)(?:\[(.+)\])?\z') { return '', $null }
    $name, $key = $Matches[1], $Matches[2]
    if ($key -cmatch '[$`"''\\]') { $key = & (Request-Code @('expansion', 't', "`${-:+$key}")) }
    $name, $key
}

# Assigns for a builtin such as read, where a bad name or a read-only variable only fails the command.
function Set-Reference([string]$reference, [string]$value) {
    $name, $key = Split-Reference $reference
    if (-not $name) { Write-Failure "``$reference': not a valid identifier"; return }
    :line do { if ($null -eq $key) { Set-Value $name $value } else { Set-Element $name $key $value } } while (0)
}

function Get-Computed([string]$name) {
    $now = [DateTime]::UtcNow
    switch ($name) {
        'RANDOM' { return [string](Get-Pseudorandom) }
        'SRANDOM' { return [string][BitConverter]::ToUInt32([guid]::NewGuid().ToByteArray(), 0) }
        'SECONDS' { return [string][Math]::Floor(($now - $sh.Began).TotalSeconds) }
        'EPOCHSECONDS' { return [string]([DateTimeOffset]$now).ToUnixTimeSeconds() }
        'EPOCHREALTIME' { return (([decimal]$now.Ticks - 621355968000000000) / 10000000).ToString('F6') }
        'BASHPID' { return [string]$sh.Pid }
        'PPID' { return $(if ($sh.ShellDepth) { $sh.KnowsParent = $true; [string]$sh.Pid } else { (Send-Request 'shell' 'parent')[0] }) }
        'BASH_ARGV0' { return $sh.Script }
        'PIPS_SHELL_PID' { return $sh.ShellPid }
        'BASH_SUBSHELL' { return [string]$sh.Level }
        'SHELLOPTS' { return @(Invoke-Service 'builtin.ShellOptions' (Get-OptionsOn))[0] }
        'BASHOPTS' { return @(Invoke-Service 'builtin.ShellOptions' (Get-OptionsOn))[3] }
        'BASH_COMMAND' { return [string]$(if ($null -ne $sh.Trapped) { $sh.TrappedCommand } else { $sh.Command }) }
        'LINENO' { return [string]$sh.Line }
    }
    (Get-ComputedItems $name)[0]
}

function Get-ComputedItems([string]$name) {
    $items = switch ($name) {
        'PIPESTATUS' { $sh.PipeStatus }
        'BASH_VERSINFO' { '5', '2', '15', '1', 'release', $v['MACHTYPE'] }
        'GROUPS' { Invoke-Service 'builtin.Groups' @() }
        { $_ -cmatch '^BASH_(?:ALIASES|CMDS|ARGV|ARGC)\z' } { Stop-Refused "`$$name is not supported" }
        'DIRSTACK' { $sh.Pwd; $sh.Folders }
        'FUNCNAME' { if ($null -ne $sh.Call.Frame) { Get-Callers } }
        'BASH_SOURCE' { for ($call = $sh.Call; $call; $call = $call.Outer) { $call.File }; if ($sh.FromFile) { $sh.File } }
        'BASH_LINENO' { for ($call = $sh.Call; $call; $call = $call.Outer) { $call.Line }; if ($sh.FromFile) { '0' } }
        default { Get-Computed $name }
    }
    , [string[]]@($items)
}

function Get-Callers {
    for ($call = $sh.Call; $call; $call = $call.Outer) { $call.Name }
    if ($sh.Call -and $sh.FromFile) { 'main' }
}

function Set-Computed([string]$name, [string]$value) {
    if ($name -eq 'SHELLOPTS' -or $name -eq 'BASHOPTS') { Stop-Line "${name}: readonly variable" }
    if ($name -cmatch '^BASH_(?:ALIASES|CMDS)\z') { Stop-Refused "`$$name is not supported" }
    if ($name -eq 'RANDOM') { $sh.Seed = @((Invoke-Arithmetic $value) -band 4294967295; -1) }
    if ($name -eq 'BASH_ARGV0') { $sh.Script = $value }
    # A job with a pips of its own keeps its shell's $$.
    if ($name -eq 'PIPS_SHELL_PID') { $sh.ShellPid = $value }
    if ($name -eq 'SECONDS') { $sh.Began = [DateTime]::UtcNow.AddSeconds(-(Invoke-Arithmetic $value)) }
}

# Park and Miller's generator, folded to 15 bits as bash does, so that a seed gives the same numbers.
# A subshell starts from a seed of its own.
function Get-Pseudorandom {
    if ($null -eq $sh.Seed -or ($sh.Seed.Length -eq 3 -and $sh.Seed[2] -ne $sh.Owner)) { $sh.Seed = @([Math]::Abs([long][guid]::NewGuid().GetHashCode()), -1) }
    $state, $last = $sh.Seed[0, 1]
    do {
        if ($state -eq 0) { $state = 123459876L }
        $state = 16807L * $state % 2147483647
        $number = (($state -shr 16) -bxor ($state -band 65535)) -band 32767
    } while ($number -eq $last)
    $sh.Seed = @($state, $number, $sh.Owner)
    $number
}

function Get-OptionsOn { , @(foreach ($name in $sh.Options.get_Keys()) { if ($sh.Options[$name]) { $name } }) }

function Format-Flags {
    $flags = @(Invoke-Service 'builtin.ShellOptions' (Get-OptionsOn))[1]
    if ($sh.FromFile) { $flags } else { $flags + 'c' }
}

# The names of the set variables that start with a prefix, in order.
function Get-Names([string]$prefix) {
    $names = [Collections.Generic.SortedSet[string]]::new([StringComparer]::Ordinal)
    foreach ($table in $v, $sh.Arrays, $sh.References) {
        foreach ($name in $table.get_Keys()) { if ($name.StartsWith($prefix, [StringComparison]::Ordinal)) { $null = $names.Add($name) } }
    }
    , [string[]]@($names)
}
