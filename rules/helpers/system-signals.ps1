# kill, and the names of signals.

# Returns the number of a signal that is given by number or name, or -1.
function ConvertTo-Signal([string]$signal) {
    if ($signal -cmatch '^[0-9]{1,2}\z') { return $(if ([int]$signal -le 64) { [int]$signal } else { -1 }) }
    [Array]::IndexOf([string[]](@('EXIT') + (Invoke-Service 'system.SignalNames' @())), ($signal.ToUpperInvariant() -creplace '^SIG'))
}

function Get-SignalName([int]$number) {
    (@('EXIT') + (Invoke-Service 'system.SignalNames' @()))[$number]
}

function Invoke-Kill([string[]]$killWords) {
    $sh.Status, $signal, $at = 0, $null, 0
    for (; $at -lt $killWords.Length -and $killWords[$at] -cmatch '(?s)^-(.+)'; $at++) {
        $option = $Matches[1]
        if ($option -eq '-') { $at++; break }
        if ($option -eq 'l') { Write-Signals @(for ($at++; $at -lt $killWords.Length; $at++) { $killWords[$at] }); return }
        if ($option -cmatch '^(?:s([A-Za-z].*)?|n([0-9].*)?)\z') {
            $signal = if ($option.Length -gt 1) { $option.Substring(1) } else { $killWords[++$at] }
            if ($null -eq $signal) { Write-Failure "kill: -${option}: option requires an argument"; return }
        }
        elseif ($null -eq $signal) { $signal = $option }
        else { break } # a process group
    }
    $number = if ($null -eq $signal) { 15 } else { ConvertTo-Signal $signal }
    if ($number -lt 0) { Write-Failure "kill: ${signal}: invalid signal specification"; return }
    if ($at -ge $killWords.Length) {
        Write-Err "kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]`n"
        $sh.Status = 2
        return
    }
    $anySent = $false
    for (; $at -lt $killWords.Length; $at++) {
        if ($problem = Send-ToTarget $killWords[$at] $number) { Write-Failure "kill: $problem" } else { $anySent = $true }
    }
    $sh.Status = [int](-not $anySent)
}

# Returns what went wrong, if anything.
function Send-ToTarget([string]$target, [int]$number) {
    if ($target -cmatch '^%') {
        if ($null -eq ($job = Find-Job $target)) { return "${target}: no such job" }
        $id = $job.Pid
    }
    elseif ($target -cnotmatch '^\s*[-+]?[0-9]+\s*\z' -or $null -eq ($id = $target -as [int])) { return "${target}: arguments must be process or job IDs" }
    if ($id -eq -1) { Stop-Refused 'kill: pips does not signal every process' }
    # The shell's group is its jobs and itself, never its caller.
    if ($id -eq 0 -or $id -eq -$sh.Pid) {
        foreach ($job in $sh.Jobs) { Send-Signal $job.Pid $number }
        $id = $sh.Pid
    }
    # A shell inside another has the same process, so $PPID cannot be told from $$.
    if ($id -eq $sh.Pid -and $number -and $sh.KnowsParent) { Stop-Refused 'kill: a shell inside another cannot signal its parent' }
    if ($id -eq $sh.Pid) { Receive-Signal $number }
    elseif ($reason = Send-ToProcess $id $number) { "($id) - $reason" }
}

# A program that this command started is signalled with its descendants. Returns the reason for a failure.
function Send-ToProcess([int]$id, [int]$number) {
    if ($number) { Send-Signal ([Math]::Abs([long]$id)) $number }
    if (-not $number -or $sh.Reason) { @(Invoke-Service 'system.Signal' @($id, $number))[0] }
}

# The shell signals itself.
function Receive-Signal([int]$number) {
    $name = Get-SignalName $number
    if (-not $number) { return }
    if ($null -ne ($handler = $sh.Traps["SIG$name"])) { Invoke-Trap $handler }
    elseif ($name -in 'STOP', 'TSTP', 'TTIN', 'TTOU') { Stop-Refused 'kill: pips cannot stop itself' }
    elseif ($name -notin 'CHLD', 'CONT', 'URG', 'WINCH', 'QUIT') {
        if ($name -eq 'KILL') { $sh.Traps = [hashtable]::new() }
        if (-not $sh.Level) { Stop-Shell (128 + $number) }
        # From a subshell, only pips itself can end it all.
        $null = Invoke-Service 'system.Signal' @($sh.Pid, $number)
        Wait-Seconds 5
        Stop-Refused "kill: a subshell cannot send SIG$name to its shell in pips"
    }
}

function Write-Signals([string[]]$signals) {
    if (-not $signals.Length) {
        $number, $table = 0, ''
        foreach ($name in (Invoke-Service 'system.SignalNames' @())) { $table += '{0,2}) SIG{1}{2}' -f ++$number, $name, $(if ($number % 5) { "`t" } else { "`n" }) }
        Write-Out "$table`n"
    }
    foreach ($signal in $signals) {
        $answer = if ($signal -cmatch '^[0-9]{1,3}\z') { Get-SignalName $(if ([int]$signal -gt 128) { $signal - 128 } else { $signal }) }
        elseif (($number = ConvertTo-Signal $signal) -ge 0) { $number }
        if ($null -eq $answer) { Write-Failure "kill: ${signal}: invalid signal specification" } else { Write-Out "$answer`n" }
    }
}
