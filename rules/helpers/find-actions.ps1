# The actions of find, other than printing names.

# Removes the entry itself, even where find has followed it as a link.
function Remove-Found([hashtable]$level, [int]$i, [string]$path) {
    if ($path.Equals('.')) { return $true }
    $entry = $level.Entries[$i]
    $sh.Reason = if ($path -cmatch '/\.\.?/*\z|^\.\.?/*\z') { 'Invalid argument' } elseif (-not $level.Folder -and (Test-SlashedLink (Resolve-Operand (ConvertTo-Bytes $path)))) { 'Not a directory' }
    if (-not $sh.Reason -and (Remove-Entry $entry)) { return $true }
    Write-FindFailure $path $sh.Reason 'cannot delete '
    $false
}

# Returns the buffer whose text goes to a file when the search ends.
function Open-FindOutput([string]$name) {
    if ($name.Equals('/dev/stdout')) { return $find.Found }
    if (-not $find.Outputs[$name]) {
        $stream = Open-Output $name
        if ($null -eq $stream) { Write-Failure "$(Format-Curly $name): $($sh.Reason)"; break process }
        $find.Outputs[$name] = @{ Stream = $stream; Text = [Text.StringBuilder]::new() }
    }
    $find.Outputs[$name].Text
}

# Returns the line of -ls, as text.
function Format-Found([hashtable]$s, [string]$path) {
    $names = foreach ($name in (ConvertTo-Bytes $path), $s.Target) { if ($name) { Format-Escaped $name '[^!-~]|["\\]' } }
    $size = if ($s.Type -eq 'b' -or $s.Type -eq 'c') { '{0,3}, {1,3}' -f $s.Major, $s.Minor } else { $s.Size }
    $fields = $s.Inode, (($s.Blocks + 1) -shr 1), (Format-Mode $s.Type $s.Mode), $s.Links, (Format-Account $s.User $s.Uid),
    (Format-Account $s.Group $s.Gid), $size, (Format-FileTimes $s.Modified), ($names -join ' -> ')
    ConvertTo-Text ("{0,9} {1,6} {2} {3,3} {4,-8} {5,-8} {6,8} {7} {8}`n" -f $fields)
}
