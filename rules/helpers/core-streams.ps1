# Opening and closing streams. A stream is a table, and the first of these that it has gives its nature:
#   File  a FileStream that this process reads
#   Pipe  a queue in memory
#   Id    a handle that the pips process holds
# With none, it is its Buffer and then nothing, as /dev/null is.
# Kind is 'file', 'pipe', 'terminal' or 'device'. A file that was opened by name has its native Path.
# Uses counts its holders; pips's own standard streams are not counted.

function New-TextInput([string]$bytes) {
    @{ Buffer = $bytes; At = 0; Uses = 1; Kind = 'pipe'; Text = $true }
}

function Open-Input([string]$name) {
    if ($name.Equals('-')) { return Get-Stream 0 }
    if ($name.StartsWith('/dev/', [StringComparison]::Ordinal) -and $null -ne ($n = Get-Descriptor $name)) { return Get-Stream $n }
    $path = Resolve-Name $name
    if ($null -ne ($file = Open-File $path)) {
        return @{ File = $file; Buffer = ''; At = 0; Uses = 1; Kind = 'file'; Path = $path; Private = $true }
    }
    $in = Open-Handle $name $path 'read'
    if ($null -eq $in) { return $null }
    if ($in.Kind -eq 'folder') { Close-Stream $in; $sh.Reason = 'Is a directory'; return $null }
    $in.Private = $true
    $in
}

function Open-Output([string]$name, [switch]$Append) {
    if ($null -ne ($n = Get-Descriptor $name)) { return Get-Stream $n }
    $out = Open-Handle $name (Resolve-Name $name) $(if ($Append) { 'append' } else { 'write' })
    if ($null -ne $out) { $out.Private = $true }
    $out
}

function Close-Input($in) { if ($in.Private) { Close-Stream $in } }

function Close-Output($out) { if ($out.Private) { Close-Stream $out } }

# The new stream has one use, which is the caller's.
function Open-Redirect([string]$name, [string]$mode) {
    if ($name.StartsWith('/dev/', [StringComparison]::Ordinal) -and $null -ne ($n = Get-Descriptor $name)) {
        $stream = Get-Stream $n
        Use-Stream $stream
        return $stream
    }
    $stream = Open-Handle $name $(if (-not $name.Equals('/dev/null')) { Resolve-Name $name }) $mode
    # Reading is quicker here. The handle is kept for native programs, since the name may change meanwhile.
    if ($mode -eq 'read' -and $stream.Kind -eq 'file') { $stream.File = Open-File $stream.Path }
    $stream
}

function Get-Descriptor([string]$name) {
    if ($name -cnotmatch '^/dev/(?:(stdin)|(stdout)|(stderr)|fd/([0-9]{1,9}))\z') { return $null }
    if ($Matches[1]) { 0 } elseif ($Matches[2]) { 1 } elseif ($Matches[3]) { 2 } else { [int]$Matches[4] }
}

function Get-Stream([int]$n) {
    $stream = $sh.Fd[$n]
    if ($null -eq $stream) { $sh.Reason = if ($n -le 2) { 'Bad file descriptor' } else { 'No such file or directory' } }
    elseif ($stream.Kind -eq 'folder') { $sh.Reason = 'Is a directory'; return $null }
    $stream
}

# Returns $null for all that the pips process must open: what is no plain file, what means
# something else in this process, `link/..` (which .NET folds away), and whatever fails.
function Open-File([string]$path) {
    if ($path -cmatch '^/(?:dev|proc|sys)/|/\.\./|/\.?\z|^\\\\\.\\' -and -not (Test-PlainParent $path)) { return $null }
    if (-not [IO.File]::Exists($path)) { return $null }
    # A FIFO has no length, and opening it would block. Nor has a file that is really empty.
    try {
        if (-not $OnWindows -and [IO.FileInfo]::new($path).Length -eq 0) { return $null }
        $file = [IO.FileStream]::new($path, [IO.FileMode]::Open, [IO.FileAccess]::Read, [IO.FileShare]7, 1)
    }
    catch { return $null }
    if (-not $file.CanSeek) { $file.Dispose(); return $null }
    $HostLink.Files[$file] = $true
    $file
}

# The current folder holds no link, so `..` right after it can be folded.
function Test-PlainParent([string]$path) {
    $path.StartsWith($sh.Cwd + '/../', [StringComparison]::Ordinal) -and
    $path.Substring($sh.Cwd.Length) -cmatch '^(?:/\.\.)+(?!/(?:dev|proc|sys)/)(?:/(?!\.\.?(?:/|\z))[^/]+)+\z'
}

function Open-Handle([string]$name, [string]$path, [string]$mode) {
    if ($name.Equals('/dev/null') -or $path.Equals('\\.\NUL')) { return @{ Buffer = ''; At = 0; Kind = 'device' } }
    $id, $kind = (Send-Request "$($sh.Mask)open" @((ConvertTo-Bytes $path), $mode, ($null -ne $sh.Starting)))
    if ($id.Length -eq 0) { $sh.Reason = $kind; return $null }
    @{
        Id = [int]$id; Buffer = ''; At = 0; Uses = 1; Kind = $kind; Path = $path
        Written = $mode -ne 'read'; Credit = $(if ($kind -eq 'device') { 0 } else { 1MB })
    }
}

function Use-Stream($stream) {
    if ($null -eq $stream.Uses) { return }
    [Threading.Monitor]::Enter($stream)
    $stream.Uses++
    [Threading.Monitor]::Exit($stream)
}

function Close-Stream($stream) {
    if ($null -eq $stream.Uses) { return }
    [Threading.Monitor]::Enter($stream)
    $left = --$stream.Uses
    [Threading.Monitor]::Exit($stream)
    if ($left -ne 0) { return }
    if ($null -ne $stream.File) { Close-File $stream }
    if ($null -ne $stream.Pipe) { Close-PipeEnd $stream }
    if ($null -eq $stream.Id) { return }
    if (-not $stream.Written -or $stream.Kind -ne 'file') { Send-Notice 'c' $stream.Id; return }
    $reason = (Send-Request 'close' $stream.Id)[0]
    if ($reason.Length) { Write-Failure "write error: $reason" }
}

function Close-File($stream) {
    $HostLink.Files.Remove($stream.File)
    $stream.File.Dispose()
    $stream.File = $null
}

# The table takes over the caller's use of the stream, and gives up its use of the one that was there.
function Set-Descriptor([int]$n, $stream) {
    $old = $sh.Fd[$n]
    if ($null -eq $stream) { $sh.Fd.Remove($n) } else { $sh.Fd[$n] = $stream }
    if ($null -ne $old.Uses) { Close-Stream $old }
}

function Test-Terminal([int]$n) { $sh.Fd[$n].Kind -eq 'terminal' }

# The length of a stream that is a regular file; otherwise $null.
function Get-StreamLength($stream) {
    if ($null -ne $stream.File) { return $stream.File.Length }
    if ($stream.Kind -eq 'file') { return [long](Send-Request 'length' $stream.Id)[0] }
    $null
}
