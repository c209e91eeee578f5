# Functions, and the scopes that hold local and temporary variables.

# The body is compiled apart from this runspace, since a pipeline may call it in another. A long one is the name of a piece.
function Set-Function([string]$name, [string]$text, $body) {
    if ($sh.Functions[$name].Readonly) { Write-Failure "${name}: readonly function"; return }
    $sh.Functions = $sh.Functions.Clone()
    $file = Get-SourceFile 'environment'
    $sh.Functions[$name] = @{ Text = $text; Body = $(if ($body -is [string]) { $body } else { $body.Ast.GetScriptBlock() }); File = $file }
    if ($sh.AllExport -or $sh.Exports["BASH_FUNC_$name%%"]) { Export-Function $name }
    $sh.Status = 0
}

function Export-Function([string]$name) {
    $sh.Exports["BASH_FUNC_$name%%"] = "BASH_FUNC_$name%%=() $($sh.Functions[$name].Text)"
}

function Invoke-Function([string[]]$callWords) {
    # A variable is sought in the scope of each call in turn, and PowerShell seeks the last two at every call.
    $sh = $sh; $v = $v
    $PSDefaultParameterValues = $null; $PSModuleAutoLoadingPreference = $global:PSModuleAutoLoadingPreference
    $called = $sh.Functions[$callWords[0]]
    if ($null -eq $called) { Invoke-Late $callWords; return }
    $outerCall, $outerArguments, $outerTested, $outerTraps = $sh.Call, $sh.Arguments, $sh.Tested, $sh.Traps
    if ($outerCall.Depth -ge 1000) { Stop-TooDeep "$($callWords[0]): functions are nested more than 1000 deep" }
    $frame = [hashtable]::new()
    $sh.Call = @{ Name = $callWords[0]; File = $called.File; Line = $sh.Line; Outer = $outerCall; Depth = $outerCall.Depth + 1; Frame = $sh.Frames.Add($frame) }
    $sh.Arguments = [string[]]::new($callWords.Length - 1)
    [Array]::Copy($callWords, 1, $sh.Arguments, 0, $callWords.Length - 1)
    $sh.Tested = $sh.Testing
    $loops = 0
    if ($outerTraps.Count) { Hide-Traps }
    try {
        $functionBody = if ($called.Body -is [string]) { Get-Piece $called.Body } else { $called.Body }
        if (($outerCall.Depth -band 7) -eq 7) { Invoke-DeepCall $functionBody } else { & $functionBody }
        if ($sh.Traps['RETURN']) { Invoke-Trap $sh.Traps['RETURN'] }
    }
    finally {
        if ($sh.Status -and $sh.Traps['ERR']) { Skip-NewTrap $outerTraps }
        if ($frame.get_Count()) { Exit-Scope } else { $sh.Frames.RemoveAt($sh.Call.Frame) }
        $sh.Line, $sh.Call, $sh.Arguments, $sh.Tested = $sh.Call.Line, $outerCall, $outerArguments, $outerTested
        if ($outerTraps.Count) { Restore-Traps $outerTraps }
    }
}

function Hide-Traps {
    $sh.Traps = $sh.Traps.Clone()
    if (-not $sh.Options['errtrace']) { $sh.Traps.Remove('ERR') }
    if (-not $sh.Options['functrace']) { $sh.Traps.Remove('RETURN'); $sh.Traps.Remove('DEBUG') }
    elseif ($sh.Traps['DEBUG']) { Invoke-DebugTrap }
}

function Restore-Traps([hashtable]$outer) {
    $sh.Traps = $sh.Traps.Clone()
    foreach ($name in 'ERR', 'RETURN', 'DEBUG') {
        $hidden = -not $sh.Options[$(if ($name -eq 'ERR') { 'errtrace' } else { 'functrace' })]
        if ($hidden -and $outer[$name] -and $null -eq $sh.Traps[$name]) { $sh.Traps[$name] = $outer[$name] }
    }
}

function Enter-Scope { $null = $sh.Frames.Add([hashtable]::new()) }

function Exit-Scope {
    $last = $sh.Frames.Count - 1
    foreach ($entry in $sh.Frames[$last].GetEnumerator()) { Restore-Variable $entry.Key $entry.Value }
    $sh.Frames.RemoveAt($last)
}

function Save-Variable([string]$name) {
    , @($v[$name], $sh.Attributes[$name], $sh.Arrays[$name], $sh.References[$name], $sh.Exports[$name])
}

# With nothing saved, the variable is removed.
function Restore-Variable([string]$name, [object[]]$saved = @()) {
    $i = 0
    $sh = $sh
    foreach ($table in $v, $sh.Attributes, $sh.Arrays, $sh.References, $sh.Exports) {
        if ($null -eq ($part = $saved[$i++])) { $table.Remove($name) } else { $table[$name] = $part }
    }
}

# NAME=value before a command.
function Set-Temporary([string]$name, [string]$value) {
    $name = Get-Referent $name
    if ($sh.Attributes[$name] -cmatch 'r') { Write-Err "pips: ${name}: readonly variable`n"; return }
    $frame = $sh.Frames[$sh.Frames.Count - 1]
    if (-not $frame.ContainsKey($name)) { $frame[$name] = Save-Variable $name }
    Restore-Variable $name @($value, 'x', $null, $null, "$name=$value")
}

# Returns the status that exit or return was given.
function Get-ExitStatus([string]$builtin, [string[]]$words) {
    if ($words.Length -and $words[0] -eq '--') { $null, [string[]]$words = $words }
    if (-not $words.Length) { return $(if ($null -ne $sh.Trapped -and $builtin -eq 'exit') { $sh.Trapped } else { $sh.Status }) }
    $number = ConvertTo-Integer $words[0]
    if ($null -eq $number) { Write-Failure "${builtin}: $($words[0]): numeric argument required"; return 2 }
    if ($words.Length -gt 1) { Write-Failure "${builtin}: too many arguments"; Stop-Shell 1 }
    [int]($number -band 255)
}

# Returns $null for text that is no 64-bit decimal.
function ConvertTo-Integer([string]$text) {
    if ($text -cmatch '^[ \t\n\r\f\v]*[-+]?[0-9]+[ \t]*\z') { $text.Trim() -as [long] } else { $null }
}

# Prepares `break N` or `continue N`, and returns whether to leave the innermost loop rather than continue it.
function Set-Unwind([string]$builtin, [string[]]$words) {
    if ($words.Length -and $words[0] -eq '--') { $null, [string[]]$words = $words }
    $count = if ($words.Length) { ConvertTo-Integer $words[0] } else { 1 }
    if ($null -eq $count) { Write-Failure "${builtin}: $($words[0]): numeric argument required"; Stop-Shell 128 }
    if ($words.Length -gt 1) { Write-Failure "${builtin}: too many arguments"; Stop-Shell 1 }
    $sh.Status = 0
    $sh.Resume = $builtin -eq 'continue'
    if ($count -lt 1) { Write-Failure "${builtin}: ${count}: loop count out of range"; $count, $sh.Resume = $loops, $false }
    $sh.Unwind = [Math]::Min([long]$count, [long]$loops) - 1
    $sh.Unwind -or -not $sh.Resume
}

# What set gives outside a function outlasts a sourced file's own arguments.
function Set-Arguments([string[]]$words) {
    $sh.Arguments = $words
    if ($null -eq $sh.Call.Frame) { $sh.ArgumentsSet = $true }
}

function Move-Arguments([string[]]$words) {
    if ($words.Length -and $words[0] -eq '--') { $null, [string[]]$words = $words }
    $count = if ($words.Length) { ConvertTo-Integer $words[0] } else { 1 }
    if ($words.Length -gt 1) { Write-Failure 'shift: too many arguments'; Stop-Shell 1 }
    if ($null -eq $count) { Write-Failure "shift: $($words[0]): numeric argument required"; return }
    if ($count -lt 0) { Write-Failure "shift: ${count}: shift count out of range"; return }
    $sh.Status = [int]($count -gt $sh.Arguments.Length)
    if ($sh.Status) { return }
    $rest = [string[]]::new($sh.Arguments.Length - $count)
    [Array]::Copy($sh.Arguments, $count, $rest, 0, $rest.Length)
    $sh.Arguments = $rest
}
