# Bytes and text, names and messages.

function ConvertTo-Text([string]$bytes) {
    if ($Utf8.GetByteCount($bytes) -eq $bytes.Length) { return $bytes }
    $text = $Utf8.GetString($Latin1.GetBytes($bytes))
    if ($text.IndexOf([char]0xFFFD) -lt 0) { return $text }
    # .NET's decoders cannot keep invalid bytes.
    $units = $Latin1.GetBytes((Send-Request 'text' $bytes))
    $chars = [char[]]::new($units.Length -shr 1)
    [Buffer]::BlockCopy($units, 0, $chars, 0, $units.Length)
    [string]::new($chars)
}

# For names, which hold no NUL.
function ConvertTo-ByteList([string[]]$texts) { , (ConvertTo-Bytes ($texts -join "`0")).Split([char]0) }

function ConvertTo-Bytes([string]$text) {
    if ($Utf8.GetByteCount($text) -eq $text.Length) { return $text }
    $bytes = $Latin1.GetString($Utf8.GetBytes($text))
    # Only a lone surrogate, or U+FFFD itself, is encoded like this.
    if (-not $bytes.Contains([string]::new([char[]]@(0xEF, 0xBF, 0xBD)))) { return $bytes }
    $units = [byte[]]::new($text.Length * 2)
    [Buffer]::BlockCopy($text.ToCharArray(), 0, $units, 0, $units.Length)
    Send-Request 'bytes' $Latin1.GetString($units)
}

# Every use of a file starts here, so this is where earlier writes to files are awaited.
function Resolve-Name([string]$name) {
    if ($HostLane.Dirty) { $null = Send-Request 'sync' }
    if ($name.Length -eq 0) { return '' }
    if ($OnWindows) {
        if ($name -notmatch '^[/\\]|:|[. ](?:[/\\]|\z)|[/\\]{2}|^nul\z') { return $sh.Cwd.TrimEnd('\') + '\' + (ConvertTo-Text $name).Replace('/', '\') }
        return ConvertTo-Text (Send-Request 'resolve' @($name, (ConvertTo-Bytes $sh.Cwd)))[0]
    }
    if ($Utf8.GetByteCount($name) -ne $name.Length) { $name = ConvertTo-Text $name }
    if ([int]$name[0] -eq 47) { $name } elseif ($sh.Cwd.Length -eq 1) { "/$name" } else { $sh.Cwd + '/' + $name }
}

function Format-Name([string]$name, [switch]$IfNeeded) {
    if ($name -cnotmatch '^[A-Za-z0-9_./,+@%-]+\z') { return (Send-Request 'quote' @($name, "$IfNeeded"))[0] }
    if ($IfNeeded) { $name } else { "'$name'" }
}

function Get-Reason($failure) {
    $cause = if ($failure -is [Exception]) { $failure } else { $failure.Exception }
    while ($null -ne $cause.InnerException) { $cause = $cause.InnerException }
    if ($cause -is [IO.FileNotFoundException] -or $cause -is [IO.DirectoryNotFoundException]) { return 'No such file or directory' }
    if ($cause -is [ArgumentException] -and $cause.Message -match 'empty') { return 'No such file or directory' }
    if ($cause -is [UnauthorizedAccessException]) { return 'Permission denied' }
    if ($cause -is [IO.PathTooLongException]) { return 'File name too long' }
    # An HResult holds errno as it is, or a Windows error under 0x8007.
    $code = $cause.HResult
    if ($cause -is [IO.IOException] -and ($code -gt 0 -or ($OnWindows -and ($code -shr 16) -eq -32761))) {
        return (Send-Request 'reason' "$($code -band 0xFFFF)")[0]
    }
    if ($OnWindows -and ($cause -is [ArgumentException] -or $cause -is [NotSupportedException])) { return 'Invalid argument' }
    ConvertTo-Bytes $cause.Message
}

function Write-Failure([string]$message, [int]$status = 1) {
    $file = Get-SourceFile
    $speaker = if ($sh.Name) { $sh.Name } elseif ($file -and $sh.Line -and $file -cne 'environment') { "${file}: line $($sh.Line)" } else { 'pips' }
    Write-Err "${speaker}: $message`n"
    $sh.Status = $status
}

# The file that holds the running code, or $otherwise for a command line.
function Get-SourceFile([string]$otherwise) {
    if ($sh.Call) { $sh.Call.File } elseif ($sh.FromFile) { $sh.File } else { $otherwise }
}
