# Reading and writing streams.

function Read-Block($in) {
    if ($in.At -lt $in.Buffer.Length) {
        $block = $in.Buffer.Substring($in.At)
        $in.Buffer = ''
        $in.At = 0
        return $block
    }
    if ($null -ne $in.File) {
        $count = $in.File.Read($HostLane.Bytes, 0, $HostLane.Bytes.Length)
        if ($count -eq 0) { return $null }
        return $Latin1.GetString($HostLane.Bytes, 0, $count)
    }
    if ($null -ne $in.Pipe -and $null -ne ($block = Read-Pipe $in)) { return $block }
    if ($null -eq $in.Id) { return $null }
    $block = Send-Request 'read' $in.Id
    if ($block -isnot [string]) { Stop-Unread $block[0] } elseif ($block.Length) { return $block }
    $null
}

function Stop-Unread([string]$reason) {
    Write-Failure "read error: $reason"
    if ($sh.Name) { break process }
}

function Read-Lines($in, [char]$lineEnd = 10) {
    # A file can take back the start of its next line, which saves copying the block.
    if ($null -ne ($file = $in.File) -and $in.At -ge $in.Buffer.Length) {
        $bytes = $HostLane.Bytes
        if (($count = $file.Read($bytes, 0, $bytes.Length)) -eq 0) { return $null }
        $end = [Array]::LastIndexOf($bytes, [byte]$lineEnd, $count - 1) + 1
        if ($end -lt $count) { $file.Position -= $count - $end }
        if ($end -gt 0) { return $Latin1.GetString($bytes, 0, $end) }
    }
    $start = $null
    while ($null -ne ($block = Read-Block $in)) {
        $end = $block.LastIndexOf($lineEnd) + 1
        if ($end -eq 0) {
            if ($null -eq $start) { $start = [Collections.Generic.List[string]]::new() }
            $start.Add($block)
            continue
        }
        if ($end -lt $block.Length) {
            $in.Buffer = $block
            $in.At = $end
            $block = $block.Substring(0, $end)
        }
        break
    }
    if ($null -eq $start) { return $block }
    if ($start.Count -eq 1) { $start[0] + $block } else { $start.Add($block); -join $start }
}

function Read-Line($in) {
    $at = $in.At
    $end = $in.Buffer.IndexOf([char]10, $at) + 1
    if ($end -gt 0) {
        $in.At = $end
        return $in.Buffer.Substring($at, $end - $at)
    }
    # Where another process may read on from a pipe, nothing is read ahead.
    if ($in.Exact -gt 0 -and $in.Kind -eq 'pipe' -and $at -ge $in.Buffer.Length) {
        $in.Exact--
        $line = Send-Request 'line' $in.Id
        if ($line -isnot [string]) { Stop-Unread $line[0] } elseif ($line.Length) { return $line }
        return $null
    }
    $lines = Read-Lines $in
    if ($null -eq $lines) { return $null }
    $end = $lines.IndexOf([char]10) + 1
    if ($end -eq 0) { return $lines }
    $in.Buffer = $lines + $in.Buffer.Substring($in.At)
    $in.At = $end
    $lines.Substring(0, $end)
}

function Undo-Read($in, [string]$rest) {
    $in.Buffer = $rest + $in.Buffer.Substring($in.At)
    $in.At = 0
}

function Write-Err([string]$bytes) {
    if ($null -ne $sh.Fd[2]) { Write-Out $bytes $sh.Fd[2] }
}

function Write-Stream($out, [string]$bytes) {
    if ($null -ne $out) { Write-Out $bytes $out } elseif ($bytes.Length) { Stop-Unwritten $out 'Bad file descriptor' }
}

function Write-Out([string]$bytes, $out) {
    if ($bytes.Length -eq 0) { return }
    if ($null -eq $out) { $out = $sh.Fd[1] }
    if ($null -ne $out.Pipe -and (Write-Pipe $out $bytes)) { return }
    if ($null -eq $out.Id) {
        if ($out.Kind -ne 'device') { Stop-Unwritten $out 'Bad file descriptor' }
        return
    }
    $frame = $Latin1.GetBytes("w$($HostLane.Id) $($out.Id) $($bytes.Length)`n" + $bytes)
    $HostLink.Out.Write($frame, 0, $frame.Length)
    if ($out.Kind.Equals('file')) { $HostLane.Dirty = $true }
    # Writes have no reply, so ask now and then; and at once where the reader may not have started.
    if (($out.Credit -= $bytes.Length + 8KB) -lt 0 -or $HostLink.Troubled -or ($HostLane.Pending.Count -and $out.Id -gt 2)) {
        if (-not $out.Kind.Equals('device')) { $out.Credit = 1MB }
        $reason = (Send-Request 'flush' $out.Id)[0]
        if ($reason.Length) { Stop-Unwritten $out $reason }
        if ($HostLink.Signalled) { Receive-Interrupt }
    }
}

function Stop-Unwritten($out, [string]$reason) {
    if ($reason.Equals('Broken pipe')) { $sh.Status = 141; break process }
    if (-not [object]::ReferenceEquals($out, $sh.Fd[2])) { Write-Failure "write error: $reason" }
    $sh.Status = 1
    if ($sh.Name) { break process }
}

# Says whether the reader of a stream has gone, for a utility that waits without writing.
function Test-Abandoned($out) {
    if ($null -ne $out.Pipe -and $null -eq $out.Id) { return $out.Pipe.Abandoned }
    $out.Kind -eq 'pipe' -and $null -ne $out.Id -and (Send-Request 'abandoned' $out.Id)[0].Length -gt 0
}
