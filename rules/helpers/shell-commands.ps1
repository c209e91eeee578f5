# Running commands whose words are expanded: functions, rules that are matched late, native programs and scripts.

function Invoke-Words([string[]]$words, [switch]$NoFunction, [switch]$Standard) {
    if ($Standard) {
        Enter-Scope
        try { Set-Temporary 'PATH' $sh.SystemPath; Invoke-Words $words -NoFunction } finally { Exit-Scope }
    }
    elseif (-not $words.Length) { $sh.Status = if ($NoFunction) { 0 } else { [int]$sh.Substituted } }
    elseif (-not $NoFunction -and $sh.Functions[$words[0]]) { Invoke-Function $words }
    else { Invoke-Late $words }
}

# Traces a command that no rule covers, and runs the function or the program of its name.
function Invoke-Named([string[]]$namedWords, [bool]$namedTested, [switch]$Last) {
    if ($sh.Trace) { Write-Trace (Format-Words $namedWords) }
    $sh.Testing = $namedTested -or $sh.Tested
    if ($sh.Functions[$namedWords[0]]) { Invoke-Function $namedWords } else { Invoke-Native $namedWords -Last:$Last }
}

# Traces a command that a rule covers, and says whether the rule is to run. If not, what hides it has run.
function Test-Unshadowed([string[]]$namedWords, [bool]$namedTested, [switch]$Utility) {
    if ($sh.Trace) { Write-Trace (Format-Words $namedWords) }
    if ($sh.Functions[$namedWords[0]]) { $sh.Testing = $namedTested -or $sh.Tested; $null = Invoke-Function $namedWords }
    elseif ($Utility -and $v['PATH'] -cne $sh.SystemPath -and (Test-Hidden $namedWords[0])) { $null = Invoke-Native $namedWords }
    else { return $true }
    $false
}

function Invoke-Late([string[]]$words) {
    & (Request-Code (@('command') + $words))
}

# Runs words as another process would, for xargs, find, env and the like.
function Invoke-External([string[]]$externalWords, [hashtable]$Fd, [string]$Cwd, [string[]]$Environment) {
    $outerFd = $sh.Fd
    if ($null -ne $Fd) { $sh.Fd = $Fd }
    try {
        Invoke-Subshell {
            if ($Cwd) { $sh.Cwd = $Cwd; $sh.Pwd = @(Invoke-Service 'builtin.ShellPath' @(ConvertTo-Bytes $Cwd))[0] }
            if ($null -ne $Environment) { Set-Environment $Environment }
            $sh.Trace = $false
            & (Request-Code (@('program') + $externalWords))
        }
    }
    finally { $sh.Fd = $outerFd }
}

function Set-Environment([string[]]$entries) {
    foreach ($name in $sh.Exports.get_Keys()) { $v.Remove($name) }
    $sh.Exports = [hashtable]::new()
    foreach ($entry in $entries) {
        $at = $entry.IndexOf([char]61, [Math]::Min(1, $entry.Length))
        if ($at -lt 0) { continue }
        $sh.Exports[$entry.Remove($at)] = $entry
        $v[$entry.Remove($at)] = $entry.Substring($at + 1)
    }
}

function Invoke-Native([string[]]$words, [switch]$Last, [string]$As) {
    if ($OnWindows -and $sh.Fd.Count -gt 3 -and @($words -cmatch '/dev/fd/[0-9]+\z').Length) { Invoke-WithFiles $words; return }
    $outcome = Invoke-Program $words ([string[]]$sh.Exports.get_Values()) -Last:$Last -Background:($null -ne $sh.Starting) -As $As
    if ($null -ne $sh.Starting) { $sh.Starting.Pid = if ($outcome -eq 'ran') { $sh.Started } else { Start-Shell (Format-Words $words) (Get-Environment) } }
    elseif ($outcome -eq 'ran') { return }
    elseif ($outcome -eq 'script') { Invoke-ScriptFile (ConvertTo-Bytes $sh.Reason) $words }
    elseif ($sh.Functions['command_not_found_handle'] -and $sh.Status -eq 127) { Invoke-Subshell { Invoke-Function (@('command_not_found_handle') + $words) } }
    else {
        if ($sh.Child.Level -eq $sh.Level) { $sh.Child.Unstarted = $true }
        Write-Failure "$($words[0]): $($sh.Reason)" $sh.Status
    }
}

# Says whether a folder that the script has put before the system's holds a program with a utility's name.
function Test-Hidden([string]$name) {
    (Send-Request 'shell' @('hidden', $name, (ConvertTo-Bytes $sh.Cwd), $v['PATH'], $sh.SystemPath))[0] -eq 'true'
}

# A Windows program has no /dev/fd, so each process substitution becomes a temporary file.
function Invoke-WithFiles([string[]]$words) {
    $files = @{}
    try {
        $words = foreach ($word in $words) {
            if ($word -cnotmatch '(?s)^(.*)/dev/fd/([0-9]{1,9})\z' -or $null -eq ($stream = $sh.Fd[[int]$Matches[2]])) { $word; continue }
            $files[($file = [IO.Path]::GetTempFileName())] = $stream
            $Matches[1] + (ConvertTo-Bytes $file)
            if ($stream.Written) { continue }
            $out = Open-Output (ConvertTo-Bytes $file)
            while ($null -ne ($block = Read-Block $stream)) { Write-Stream $out $block }
            Close-Output $out
        }
        $outerFd = $sh.Fd
        $sh.Fd = @{ 0 = $outerFd[0]; 1 = $outerFd[1]; 2 = $outerFd[2] }
        try { Invoke-Native $words } finally { $sh.Fd = $outerFd }
        foreach ($file in $files.Keys) { if ($files[$file].Written) { Write-Stream $files[$file] $Latin1.GetString([IO.File]::ReadAllBytes($file)) } }
    }
    finally { foreach ($file in $files.Keys) { [IO.File]::Delete($file) } }
}

function Format-Words([string[]]$words, [switch]$Value) {
    if ($Value -and $words[0].Length -eq 0) { return '' }
    @(Invoke-Service 'escape.QuoteWhereNeeded' $words) -join ' '
}

function Write-Trace([string]$text) {
    $prompt = [string]$v['PS4']
    if ($prompt -cmatch '[$`\\]') {
        $status = $sh.Status
        $sh.Trace = $false
        try { $prompt = & (Request-Code @('document', $prompt)) } finally { $sh.Trace = $true; $sh.Status = $status }
    }
    if ($prompt.Length) { $prompt = [string]$prompt[0] * [int]$sh.TraceDepth + $prompt }
    $out = if ($v['BASH_XTRACEFD'] -cmatch '^[0-9]{1,9}\z') { $sh.Fd[[int]$v['BASH_XTRACEFD']] }
    if ($null -ne $out) { Write-Stream $out "$prompt$text`n" } else { Write-Err "$prompt$text`n" }
}

function Invoke-Exec([string[]]$words, [switch]$Clear, [string]$As) {
    if ($Clear) { Set-Environment @() }
    if (-not (Send-Request 'shell' @('locate', $words[0], (ConvertTo-Bytes $sh.Cwd), "PATH=$($v['PATH'])"; $sh.Exports['PATHEXT'])).Length -and $words[0] -notmatch '[/\\]') {
        Write-Failure "exec: $($words[0]): not found" 127
        Stop-Shell 127
    }
    $sh.Traps = [hashtable]::new()
    if ($As) { Invoke-Native $words -As $As } else { & (Request-Code (@('program') + $words)) }
    Stop-Shell $sh.Status
}

function Invoke-Builtin([string[]]$words) {
    if (-not $words.Length) { $sh.Status = 0 }
    elseif ((Send-Request 'shell' @('locate', $words[0], ''))[0] -ne '') { Write-Failure "builtin: $($words[0]): not a shell builtin" }
    else { Invoke-Late $words }
}
