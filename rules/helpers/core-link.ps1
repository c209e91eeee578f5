# The link to the pips process; runtime/broker/wire.go describes its frames.
# $HostLink is shared by all runspaces, and $HostLane belongs to one.

function Initialize-Lane([hashtable]$shared, [int]$id) {
    $global:ErrorActionPreference = 'Stop'
    $global:PSModuleAutoLoadingPreference = [Management.Automation.PSModuleAutoLoadingPreference]::None
    $global:Latin1 = [Text.Encoding]::GetEncoding(28591)
    $global:Utf8 = [Text.UTF8Encoding]::new($false)
    $global:OnWindows = [IO.Path]::DirectorySeparatorChar -eq '\'
    $global:HostLink = $shared
    $global:HostLane = @{
        Id = $id; Imported = 0; Dirty = $false; Stage = $null
        Bytes = [byte[]]::new(64KB)
        Pending = [Collections.ArrayList]::new()
        Code = [Collections.Hashtable]::new()
    }
}

# Returns the reply's fields as one array, or for 'read' and 'line' the bytes.
function Send-Request([string]$verb, [string[]]$fields) {
    $patience = if ($HostLane.Pending.Count) { Get-Patience } elseif ($HostLink.Busy.Count) { -1 } else { 0 }
    $text = if ($fields.Length) { $verb + $HostLink.Separator + ($fields -join $HostLink.Separator) } else { $verb }
    $frame = $Utf8.GetBytes("q$($HostLane.Id) $patience $($Utf8.GetByteCount($text))`n$text")
    $HostLink.Out.Write($frame, 0, $frame.Length)
    $HostLane.Dirty = $false
    while ($true) {
        if ($HostLink.Busy.Count) { $head, $body = Receive-Shared }
        else {
            $head = $HostLink.In.ReadInt32()
            $body = $HostLink.In.ReadBytes($HostLink.In.ReadInt32())
        }
        if (-not ($head -band 1)) { break }
        Start-Pending
    }
    if ($head -band 50) {
        if ($head -band 16) { break command }
        if ($head -band 2) { $HostLink.Troubled = $true }
        if ($head -band 32) { $HostLink.Signalled = $true }
    }
    if ($head -band 4) { return $Latin1.GetString($body) }
    if ($head -band 8) { return , [string[]]@() }
    , $Utf8.GetString($body).Split($HostLink.Separators)
}

# Whichever lane waits first reads for all of them.
function Receive-Shared {
    $mail = $HostLink.Mail
    $mine = $mail[$HostLane.Id]
    [Threading.Monitor]::Enter($mail)
    while ($mine.Count -eq 0) {
        if ($HostLink.Reading) { $null = [Threading.Monitor]::Wait($mail); continue }
        $HostLink.Reading = $true
        [Threading.Monitor]::Exit($mail)
        $head = $HostLink.In.ReadInt32()
        $body = $HostLink.In.ReadBytes($HostLink.In.ReadInt32())
        [Threading.Monitor]::Enter($mail)
        $mail[$head -shr 8].Enqueue(@($head, $body))
        $HostLink.Reading = $false
        [Threading.Monitor]::PulseAll($mail)
    }
    $reply = $mine.Dequeue()
    [Threading.Monitor]::Exit($mail)
    $reply
}

# Sends a frame that has no reply.
function Send-Notice([string]$kind, [int]$number, [string]$bytes) {
    $frame = $Latin1.GetBytes("$kind$($HostLane.Id) $number $($bytes.Length)`n$bytes")
    $HostLink.Out.Write($frame, 0, $frame.Length)
}

# Emits each result by itself: take a lone one as @(Invoke-Service ...)[0].
function Invoke-Service([string]$name, [string[]]$arguments) {
    (Send-Request "$($sh.Mask)service $name" $arguments)
}

# Compiled code takes some seventy times the room of its text, and [scriptblock]::Create would keep the last thousand texts.
function New-Block([string]$text, [string]$key = $text) {
    $blocks = $HostLink.Blocks
    if ($null -ne ($block = $blocks[$key])) { return $block }
    if (($HostLink.BlocksSize += $text.Length + 2KB) -gt 4MB) { $blocks.Clear(); $HostLink.BlocksSize = $text.Length }
    ($blocks[$key] = [Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$null).GetScriptBlock())
}

function Request-Code([string[]]$request, [string]$key) {
    $reply = Send-Request 'code' $request
    if ($reply[1].Length -or $HostLane.Imported -lt $HostLink.Helpers.Count) { Import-Helpers $reply[1] }
    if ($key.Length) { New-Block $reply[0] $key } else { New-Block $reply[0] }
}

# runtime/exact/pieces.go says what a piece is.
function Get-Piece([string]$name) {
    if ($null -eq ($block = $HostLink.Blocks[$name])) { return Request-Code @('piece', $name) $name }
    if ($HostLane.Imported -lt $HostLink.Helpers.Count) { Import-Helpers }
    $block
}

function Import-Code([string]$text) {
    $block = $HostLane.Code[$text]
    if ($null -eq $block) {
        Import-Helpers (Send-Request 'needs' (ConvertTo-Bytes $text))[0]
        $block = $HostLane.Code[$text] = New-Block $text
    }
    $block
}

# Runspaces share each parsed file, and so the machine code that .NET has made of it.
function Import-Helpers([string]$source) {
    if ($source.Length) { $null = $HostLink.Helpers.Add([scriptblock]::Create($source)) }
    while ($HostLane.Imported -lt $HostLink.Helpers.Count) { . $HostLink.Helpers[$HostLane.Imported++] }
}

function Stop-Refused([string]$reason) {
    $null = Send-Request 'refuse' $reason
    break command
}

# Unwinding thousands of calls would take long, or exhaust the stack. No reply comes: the host is ended.
function Stop-TooDeep([string]$reason) { $null = Send-Request 'abandon' $reason }

# A fault in pips itself. No reply comes: the host is ended.
function Stop-Failed([Management.Automation.ErrorRecord]$record) {
    $HostLane.Pending.Clear()
    $null = Send-Request 'fail' @("$record", "$($record.ScriptStackTrace)")
}

function Wait-Seconds([double]$seconds) {
    if ($seconds -gt 0.02) { Start-Pending }
    $null = Send-Request 'sleep' "$seconds"
    if ($HostLink.Signalled) { Receive-Interrupt }
}
