# Bash text that is known only now: eval, source, and shells of their own.

function Invoke-Eval([string]$text, [switch]$FromFile) {
    if (-not $FromFile) { $text = Add-LineOffset $text }
    $outerTested, $outerTraps = $sh.Tested, $sh.Traps
    $sh.Tested = $sh.Testing
    if (++$sh.TraceDepth -gt 250) { Stop-TooDeep 'eval and source are nested more than 250 deep' }
    try { Invoke-Text $text $(if ($FromFile) { 'source' } else { 'eval' }) }
    finally {
        if ($sh.Status -and $sh.Traps['ERR']) { Skip-NewTrap $outerTraps }
        $sh.Tested = $outerTested
        $sh.TraceDepth--
    }
}

# Aliases apply to the lines after the one that defines them.
function Invoke-Text([string]$bashText, [string]$bashKind = 'eval') {
    if (-not $sh.Options['expand_aliases']) { Invoke-Line (Request-Code @($bashKind, $bashText)); return }
    foreach ($bashLine in (Send-Request 'shell' @('lines', $bashText))) {
        $aliases = if ($sh.Options['expand_aliases']) { foreach ($entry in $sh.Aliases.GetEnumerator()) { $entry.Key; $entry.Value } }
        Invoke-Line (Request-Code (@('eval', $bashLine) + @($aliases)))
    }
}

# Returns a script's text with Unix line ends, or $null with $sh.Reason.
function Read-Script([string]$name) {
    if ($null -eq ($in = Open-Input $name)) { return $null }
    $text = [Text.StringBuilder]::new()
    try { while ($text.Length -le 16MB -and $null -ne ($block = Read-Block $in)) { $null = $text.Append($block) } } finally { Close-Input $in }
    (Send-Request 'shell' @('saved', $text.ToString()))[0]
}

function Invoke-Source([string]$sourceName, [string[]]$sourceArguments) {
    if ($sourceName -notmatch '[/\\]') {
        $onPath = @(Invoke-Service 'builtin.FindOnPath' @($sourceName, (ConvertTo-Bytes $sh.Cwd), $v['PATH']))
        if ($onPath.Length) { $sourceName = $onPath[0] }
    }
    if ($null -eq ($sourceText = Read-Script $sourceName)) { Write-Failure "${sourceName}: $($sh.Reason)"; return }
    $outerCall, $outerArguments = $sh.Call, $sh.Arguments
    $sh.Call = @{ Name = 'source'; File = $sourceName; Line = $sh.Line; Outer = $outerCall; Depth = $outerCall.Depth + 1; Frame = $outerCall.Frame }
    if ($sourceArguments.Length) { $sh.Arguments, $sh.ArgumentsSet = $sourceArguments, $false }
    try { :function do { Invoke-Eval $sourceText -FromFile } while (0) }
    finally {
        $sh.Line, $sh.Call = $sh.Call.Line, $outerCall
        if ($sourceArguments.Length) {
            if (-not $sh.ArgumentsSet) { $sh.Arguments = $outerArguments }
            $sh.ArgumentsSet = $false
        }
    }
    if ($sh.Traps['RETURN']) { Invoke-Trap $sh.Traps['RETURN'] }
}

function Write-SyntaxError([string[]]$lines, [switch]$Eval) {
    $name = if ($Eval) { 'pips: eval' } else { Get-SourceFile "$($sh.File): -c" }
    foreach ($line in $lines) { Write-Err "${name}: $line`n" }
    $sh.Status = 2
    if ($readsInput -and -not $Eval -and -not $sh.Call) { Stop-Shell 2 }
}

function Invoke-ShellText([string]$text) { Invoke-Shell $text @('sh') }

# A script that is run by its name takes its options from its #! line.
function Invoke-ScriptFile([string]$path, [string[]]$words) {
    if ($null -eq ($text = Read-Script $path)) { Write-Failure "$($words[0]): $($sh.Reason)" 126; return }
    $flags = if ($text -cmatch '^#![^\n]*sh +(-[^\n]*?) *\n') { $Matches[1] }
    if ($words[0] -notmatch '[/\\]') { $words[0] = @(Invoke-Service 'builtin.ShellPath' @($path))[0] }
    Invoke-Shell $text $words $(if ($flags) { Request-Code (@('command', 'set') + $flags.Split(' ')) }) -FromFile
}

function Invoke-ShellInput([string[]]$words, [scriptblock]$setup, [switch]$Check) {
    if (Test-Terminal 0) { Stop-Refused "$($words[0]): an interactive shell is not supported" }
    if ($null -eq ($text = Read-Script '/dev/stdin')) { Write-Failure "$($words[0]): $($sh.Reason)" 126; return }
    Invoke-Shell $text $words $setup -FromFile -FromInput -Check:$Check
}

# The commands of a script on standard input can read the text that follows their line.
function Invoke-InputScript([string]$unread) {
    $readsInput = $true
    $linesRun = ''
    while ($unread.Length) {
        $scriptInput = New-TextInput $unread
        Set-Descriptor 0 $scriptInput
        foreach ($piece in (Send-Request 'shell' @('cut', $unread))) {
            $unreadAt = $scriptInput.At += $piece.Length
            if ($piece.Trim().Length) { Invoke-Text ($linesRun + $piece) 'source' }
            $linesRun += $piece -creplace '[^\n]+'
            if ($scriptInput.At -ne $unreadAt -or -not $scriptInput.Text -or $scriptInput.Buffer.Length -ne $unread.Length) { break }
        }
        $unread = if ($sh.Fd[0]) { Read-Remainder $sh.Fd[0] } else { '' }
    }
}

function Invoke-ShellFile([string]$file, [string[]]$words, [scriptblock]$setup, [switch]$Check) {
    if ($null -eq ($text = Read-Script $file)) { Write-Failure "${file}: $($sh.Reason)" $(if ($sh.Reason -like 'No such*') { 127 } else { 126 }); return }
    Invoke-Shell $text $words $setup -FromFile -Check:$Check
}

# Runs text in a new shell, which has only the environment. The words are $0 and the arguments.
function Invoke-Shell([string]$shellText, [string[]]$shellWords, [scriptblock]$shellSetup, [switch]$FromFile, [switch]$FromInput, [switch]$Check) {
    $readsInput = $false
    if ($Check) {
        $problem = (Send-Request 'shell' @('syntax', $shellText))[0]
        if ($problem) { Write-Failure "$($shellWords[0]): $problem" 2 } else { $sh.Status = 0 }
        return
    }
    if ($sh.ShellDepth -ge 100) { Stop-TooDeep "$($shellWords[0]): shells are nested more than 100 deep" }
    Invoke-Subshell {
        $environment = Get-Environment
        $sh.Environ = $environment -join "`0"
        foreach ($key in 'Call', 'Tested', 'Testing', 'Trapped', 'Line', 'OuterTraps', 'Child', 'Trace', 'TraceDepth', 'AllExport', 'LastJob', 'Seed', 'Getopts') { $sh.Remove($key) }
        Initialize-Shell
        $sh.ShellDepth++
        $sh.ShellPid = [string]$sh.Pid
        $sh.Script, $sh.File, $sh.FromFile, $sh.Status = $shellWords[0], $shellWords[0], [bool]$FromFile, 0
        if (-not $FromFile) { $sh.Vars['BASH_EXECUTION_STRING'] = $shellText }
        $sh.Arguments = @(for ($i = 1; $i -lt $shellWords.Length; $i++) { $shellWords[$i] })
        Invoke-InShell $sh {
            $inherited = @($environment -cmatch '^BASH_FUNC_[^=\s]+%%=\(\) ')
            foreach ($entry in $inherited) { & (Request-Code @('function', $entry)) }
            if ($shellSetup) { & $shellSetup }
            if ($FromInput) { Invoke-InputScript $shellText; return }
            # A script is translated for a shell with no functions, no options, and no program that hides a utility.
            $fresh = -not $shellSetup -and -not $inherited.Length -and $v['PATH'] -ceq $sh.SystemPath
            & (Request-Code @($(if ($fresh) { 'script' } else { 'source' }), $shellText))
        }
    }
}

function Import-Profile {
    foreach ($name in '.bash_profile', '.bash_login', '.profile') {
        if (Test-File 'f' "$($v['HOME'])/$name") { Invoke-Source "$($v['HOME'])/$name"; return }
    }
}
