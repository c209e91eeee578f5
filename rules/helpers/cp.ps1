# $Follow is always, never or operands. $Keep holds mode, ownership, timestamps and links. $LinkKind is hard or symbolic.
function Copy-Files(
    [string[]]$Names, [string]$Folder, [string]$Follow, [string]$Keep, [string]$LinkKind, [string]$Ask, [string]$Backup, [string]$Suffix = '~',
    [switch]$NoFolder, [switch]$Recursive, [switch]$Force, [switch]$Unlink, [switch]$Update, [switch]$Parents, [switch]$Verbose
) {
    $how = @{
        Follow = $Follow; Keep = $Keep; Link = $LinkKind; Ask = $Ask; Backup = $Backup; Suffix = $Suffix; Recursive = $Recursive; Force = $Force
        Unlink = $Unlink; Update = $Update; Verbose = $Verbose; Verb = 'copied'; Made = @{}; Copies = @{}; Open = @{}
    }
    $pairs = @(Get-Destinations $Names $Folder $NoFolder -Parents:$Parents)
    $seen = [hashtable]::new()
    foreach ($pair in $pairs) {
        $from, $to = $pair
        if ($from -cmatch '^/dev/(?:null|std\w+|fd/\d+)\z' -or $to -cmatch '^/dev/(?:null|std\w+|fd/\d+)\z') { Copy-Device $from $to; continue }
        $native = Resolve-Operand $from
        $source = Get-Status @($native) -Follow:($Follow -ne 'never')
        if ($source.Reason) { Write-Failure "cannot stat $(Format-Name $from): $($source.Reason)"; continue }
        if ($seen[$native] -and -not $Backup -and $source.Type -ne 'd') { Write-Err "cp: warning: source file $(Format-Name $from) specified more than once`n"; continue }
        $seen[$native] = $true
        if ($Parents -and -not (New-Ancestors $to $false)) { continue }
        $destination = Resolve-Operand $to
        $inside = $Recursive -and $source.Type -eq 'd' -and (Test-Within $destination $source)
        $how.Inside = $null
        Copy-Entry $from $to $native $destination $source $how -Inside:$inside
        if ($inside -and $how.Inside) { Write-Failure "cannot copy a directory, $(Format-Name $from), into itself, $(Format-Name $to)" }
        if ($pairs.Length -gt 1) { Register-Destination $destination $how }
    }
}

function Copy-Device([string]$from, [string]$to) {
    $in = Open-Input $from
    if ($null -eq $in) { Write-FileFailure 'cannot stat' $from; return }
    try {
        $out = Open-Output $to
        if ($null -eq $out) { Write-FileFailure 'cannot create regular file' $to; return }
        try { while ($null -ne ($block = Read-Block $in)) { Write-Stream $out $block } } finally { Close-Output $out }
    } finally { Close-Input $in }
}

# Copies one entry, whose status is $source. -Inside says that the destination lies in it.
function Copy-Entry([string]$from, [string]$to, [string]$native, [string]$destination, [hashtable]$source, [hashtable]$how, [switch]$Inside) {
    $folder = $source.Type -eq 'd'
    if ($folder -and -not $how.Recursive) { Write-Failure "-r not specified; omitting directory $(Format-Name $from)"; return }
    $replaces = $source.Type -eq 'l' -or $how.Unlink -or $how.Backup -or $how.Link
    $target = Get-Status @($destination) -Follow:(-not $replaces -and -not $folder)
    $backup = $null
    if (-not $target.Reason) {
        $same = (Test-SameFile $source $target) -or ($source.Type -eq 'l' -and (Test-SameFile (Get-Status @($native) -Follow) $target))
        if ($same -and ($how.Ask -eq 'never' -or $how.Link -eq 'hard')) { return }
        if ($same) { Write-Failure "$(Format-Name $from) and $(Format-Name $to) are the same file"; return }
        if (-not (Test-Replaceable $from $to $source $target $how)) { return }
        if (-not $folder -and $how.Backup) {
            $backup = Backup-File $to $how.Backup $how.Suffix
            if (-not $backup) { return }
            $target = @{ Reason = 'moved' }
        } elseif (-not $folder -and $replaces -and (-not $how.Link -or $how.Force -or $how.Unlink)) {
            if (-not (Remove-Entry (Get-Entry $destination))) { Write-FileFailure 'cannot remove' $to; return }
            if ($how.Verbose) { Write-Out "removed $(Format-Name $to)`n" }
            $target = @{ Reason = 'removed' }
        }
    } elseif ($target.Reason -ne 'No such file or directory') {
        Write-Failure "cannot stat $(Format-Name $to): $($target.Reason)"; return
    } elseif (-not $folder -and (Get-Entry $destination)) {
        Write-Failure "not writing through dangling symlink $(Format-Name $to)"; return
    }
    if ($how.Verbose -and (-not $folder -or $target.Reason)) { Write-Transfer $from '->' $to $backup }
    $copied = if ($folder) { Copy-Folder $from $to $native $destination $source $how ([bool]$target.Reason) $Inside }
    else { Copy-Leaf $from $to $native $destination $source $how ([bool]$target.Reason) }
    if ($copied) { Copy-Attributes $destination $source $how ([bool]$target.Reason) }
}

# Copies a file or a link, and says whether the copy has attributes of its own.
function Copy-Leaf([string]$from, [string]$to, [string]$native, [string]$destination, [hashtable]$source, [hashtable]$how, [bool]$new) {
    $identity = $source.Device + ':' + $source.Inode
    $twin = if ($how.Link -eq 'hard') { $native } elseif ($new) { $how.Copies[$identity] }
    if ($twin) {
        if (-not (Invoke-Call 'disk.Link' @($twin, $destination))) { Write-FileFailure "cannot create hard link $(Format-Name $to) to" $from }
        return $false
    }
    if ($how.Link -and $from[0] -ne [char]'/' -and (Get-FolderPart $to) -cne '.') {
        Write-Failure "$(Format-Name $to -IfNeeded): can make relative symbolic links only in current directory"
        return $false
    }
    if ($how.Link -or $source.Type -eq 'l') {
        $made = New-SymbolicLink $(if ($how.Link) { $from } else { $source.Target }) $destination
        if (-not $made) { Write-FileFailure 'cannot create symbolic link' $to }
        return $made -and -not $how.Link
    }
    if ($source.Type -ne 'f') { Stop-Refused "$($sh.Name) cannot copy the special file $(Format-Name $from)" }
    if ($source.Links -gt 1 -and $how.Keep.Contains('links')) { $how.Copies[$identity] = $destination }
    if (Copy-Bytes $native $destination $new) { return $true }
    $reason = if ($destination[-1] -eq [IO.Path]::DirectorySeparatorChar) { 'Not a directory' } else { $sh.Reason }
    if (-not (Invoke-Call 'disk.Access' @('r', $native))) { Write-Failure "cannot open $(Format-Name $from) for reading: $($sh.Reason)"; return $false }
    if ($how.Force -and -not $new -and (Remove-Entry (Get-Entry $destination)) -and (Copy-Bytes $native $destination $true)) { return $true }
    Write-Failure "cannot create regular file $(Format-Name $to): $reason"
    $false
}

# A file that exists is rewritten in place, so that it keeps its mode and its other names.
function Copy-Bytes([string]$native, [string]$destination, [bool]$new) {
    $in = $out = $null
    try {
        if ($new) { [IO.File]::Copy($native, $destination); return $true }
        $in = [IO.FileStream]::new($native, 'Open', 'Read', 'ReadWrite, Delete')
        $out = [IO.FileStream]::new($destination, 'Truncate', 'Write', 'ReadWrite, Delete')
        $in.CopyTo($out, 1MB)
        $out.Flush()
        $true
    } catch { $sh.Reason = Get-Reason $_; $false }
    finally { if ($in) { $in.Dispose() }; if ($out) { $out.Dispose() } }
}

function Copy-Attributes([string]$destination, [hashtable]$source, [hashtable]$how, [bool]$new) {
    $keep = $how.Keep
    # Only root may give a file away, and cp is silent about that.
    if ($keep.Contains('ownership')) { $null = Invoke-Call 'disk.Chown' @($source.Uid, $source.Gid, $destination) }
    if ($keep.Contains('timestamps')) { $null = Invoke-Call 'disk.SetTimes' @([int]($source.Type -ne 'l'), [string]$source.Accessed, [string]$source.Modified, $destination) }
    elseif ($new -and $source.Type -eq 'f') { $null = Invoke-Call 'disk.SetTimes' @('1', 'now', 'now', $destination) }
    if ($source.Type -eq 'l' -or -not ($new -or $keep.Contains('mode'))) { return }
    $mask = Get-CopyMask $how
    $mode = $source.Mode -band -bnot $mask
    $given = if (-not $new) { -1 } elseif ($source.Type -eq 'd') { 511 -band -bnot $how.Umask } else { $source.Mode -band 511 }
    if ($mode -ne $given) { $null = Invoke-Call 'disk.Chmod' @(('=' + [Convert]::ToString($mode, 8)), $destination) }
}

# Returns the permission bits that a new copy loses.
function Get-CopyMask([hashtable]$how) {
    if ($null -eq $how.Umask) { $how.Umask = Get-Umask }
    if ($how.Keep.Contains('mode')) { 0 } else { $how.Umask -bor 3072 }
}

function Copy-Folder([string]$from, [string]$to, [string]$native, [string]$destination, [hashtable]$source, [hashtable]$how, [bool]$new, [bool]$inside) {
    $identity = $source.Device + ':' + $source.Inode
    if ($how.Open[$identity]) { Write-Failure "cannot copy cyclic symbolic link $(Format-Name $from)"; return $false }
    if ($new -and -not (New-NativeFolder $destination)) { Write-FileFailure 'cannot create directory' $to; return $false }
    if ($inside) { $how.Inside = Get-Status @($destination) }
    try { $children = [IO.DirectoryInfo]::new($native).GetFileSystemInfos() }
    catch { Write-Failure "cannot access $(Format-Name $from): $(Get-Reason $_)"; return $true }
    $prefix = $destination.TrimEnd([IO.Path]::DirectorySeparatorChar) + [IO.Path]::DirectorySeparatorChar
    if ($new -and -not $how.Verbose -and -not $how.Link -and -not $how.Keep) { $children = @(Copy-PlainFiles $children $native $prefix (Get-CopyMask $how)) }
    $natives = foreach ($child in $children) { $child.FullName }
    $statuses = @(Get-Status $natives -Follow:($how.Follow -eq 'always'))
    $how.Open[$identity] = $true
    for ($i = 0; $i -lt $children.Length; $i++) {
        $child, $status = $children[$i], $statuses[$i]
        $name = ConvertTo-Bytes $child.Name
        if ($status.Reason) { Write-Failure "cannot stat $(Format-Name (Join-Name $from $name)): $($status.Reason)" }
        elseif (-not $how.Inside -or -not (Test-SameFile $status $how.Inside)) {
            Copy-Entry (Join-Name $from $name) (Join-Name $to $name) $child.FullName ($prefix + $child.Name) $status $how
        }
    }
    $how.Open.Remove($identity)
    $true
}

# Copies the ordinary files among a folder's entries into a new folder, and returns the entries that need more care.
function Copy-PlainFiles([IO.FileSystemInfo[]]$children, [string]$native, [string]$prefix, [int]$mask) {
    $now = [DateTime]::UtcNow
    $specials = $null
    foreach ($child in $children) {
        # A link, a folder, or a read-only file, whose time Windows would not let .NET set.
        if ([int]$child.Attributes -band 1041) { $child; continue }
        if (-not $OnWindows -and ([int]$child.UnixFileMode -band $mask)) { $child; continue }
        if (-not $child.Length) {
            if ($null -eq $specials) { $specials = Get-Specials $native }
            if ($specials.Count) { $child; continue }
        }
        try { $child.CopyTo($prefix + $child.Name).LastWriteTimeUtc = $now } catch { $child }
    }
}
