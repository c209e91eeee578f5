# Folder entries, as .NET sees them. A link to a folder is a DirectoryInfo too: ask Test-Link.

# Returns the FileSystemInfo at a native path, or $null with $sh.Reason.
# A path that ends in a separator names a folder, through a link if need be.
function Get-Entry([string]$native, [switch]$Follow) {
    if (-not $native) { $sh.Reason = 'No such file or directory'; return $null }
    $slashed = $native[-1] -eq [IO.Path]::DirectorySeparatorChar
    try {
        $entry = [IO.FileInfo]::new($native)
        $attributes = [int]$entry.get_Attributes()
    } catch { $attributes = -1 }
    if ($attributes -eq -1) {
        $sh.Reason = 'No such file or directory'
        if (-not $entry -or -not [IO.Directory]::Exists($entry.DirectoryName) -or $native.Length -gt 255) {
            $reason = @(Invoke-Service 'disk.Access' @('e', (ConvertTo-Bytes $native)))[0]
            if ($reason) { $sh.Reason = $reason }
        }
        return $null
    }
    if (($attributes -band 1024) -and ($Follow -or $slashed) -and (Test-Link $entry)) {
        $real = Get-RealPath $native
        if ($real) { return Get-Entry $real }
        return $null
    }
    if ($attributes -band 16) { return [IO.DirectoryInfo]::new($native) }
    if ($slashed) { $sh.Reason = 'Not a directory'; return $null }
    $entry
}

# Says whether an entry is a symbolic link or a junction. Other reparse points, such as cloud files, are not.
function Test-Link([IO.FileSystemInfo]$entry) {
    ([int]$entry.Attributes -band 1024) -and (-not $OnWindows -or (Invoke-Service 'disk.IsLink' @(ConvertTo-Bytes $entry.FullName)) -eq 'true')
}

# Returns the bytes that a link holds, or $null with $sh.Reason.
function Get-LinkTarget([string]$native) {
    $reason, $target = Invoke-Service 'disk.ReadLink' @(ConvertTo-Bytes $native)
    if ($reason) { $sh.Reason = $reason; return $null }
    $target
}

# Returns a folder's entries in name order, or $null with $sh.Reason.
function Get-Children([string]$native) {
    try { $children = [IO.DirectoryInfo]::new($native).GetFileSystemInfos() }
    catch { $sh.Reason = Get-Reason $_; return $null }
    if ($children.Length -gt 1) {
        [string[]]$names = foreach ($child in $children) { $child.Name }
        [Array]::Sort([Array]$names, [Array]$children, [Collections.IComparer][StringComparer]::Ordinal)
    }
    , $children
}

# Returns a table of the pipes, sockets and devices in a folder, which .NET takes for empty files: name -> find's letter.
function Get-Specials([string]$native) {
    $specials = [hashtable]::new()
    if ($OnWindows) { return $specials }
    foreach ($special in Invoke-Service 'disk.Specials' @(ConvertTo-Bytes $native)) { $specials[(ConvertTo-Text $special.Substring(1))] = $special.Substring(0, 1) }
    $specials
}
