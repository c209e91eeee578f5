# tree. The functions below Write-Tree read its parameters.

# $Only and $Ignore match the text of a name. $Fields holds the letters of the options that add a column, and i for the inode.
function Write-Tree(
    [string[]]$Names, [int]$Depth = [int]::MaxValue, [string]$Only, [string]$Ignore, [string]$Order, [string]$Group, [string]$Charset, [string[]]$Fields,
    [switch]$All, [switch]$Folders, [switch]$Full, [switch]$Flat, [switch]$Marks, [switch]$Prune, [switch]$Reverse, [switch]$Summed, [switch]$Silent
) {
    $lines = if ($Flat) { '', '', '', '' } elseif ($Charset -match 'ascii') { '|-- ', '`-- ', '|   ', '    ' }
    else { (ConvertTo-Bytes ([regex]::Unescape('\u251C\u2500\u2500 ,\u2514\u2500\u2500 ,\u2502\u00A0\u00A0 ,    '))).Split(',') }
    $tally = @{ Folders = 0; Files = 0; Size = 0L }
    foreach ($name in $(if ($Names.Length) { $Names } else { '.' })) {
        $native = Resolve-Operand $name
        $root = Get-Status @($native)
        $root.Name = $root.Path = if ($Full) { $name -creplace '(?<=.)/+\z' } else { $name }
        if (-not [IO.Directory]::Exists($native)) {
            Write-Out "$name  [error opening dir]`n"
            if ($root.Reason) { $sh.Status = 2 } else { $tally.Files++ }
            continue
        }
        Add-Branches $root $native 1
        if ($root.Branches.Length) { $tally.Folders++ }
        $tally.Size += $root.Size
        Write-Out (-join @((Format-TreeEntry $root $false); Format-Branches $root ''))
    }
    if ($Silent) { return }
    $report = "$($tally.Folders) director$(if ($tally.Folders -eq 1) { 'y' } else { 'ies' })"
    if (-not $Folders) { $report += ", $($tally.Files) file$(if ($tally.Files -ne 1) { 's' })" }
    if ($Summed) { $report = "$(Format-TreeSize $tally.Size)$(if ($Fields -cnotcontains 'h') { ' bytes' }) used in $report" }
    Write-Out "`n$(if ($Summed) { ' ' })$report`n"
}

# Gives a folder's table its Branches.
function Add-Branches([hashtable]$folder, [string]$native, [int]$level) {
    $children = Get-Children $native
    $folder.Unread = $null -eq $children
    $children = @(foreach ($child in $children) { if (($All -or $child.Name[0] -ne [char]'.') -and -not ($Ignore -and $child.Name -cmatch $Ignore)) { $child } })
    $i = 0
    $branches = @(foreach ($entry in Get-Status @(foreach ($child in $children) { $child.FullName })) {
            $child = $children[$i++]
            $entry.Name, $entry.Native, $entry.Folder = (ConvertTo-Bytes $child.Name), $child.FullName, ($child -is [IO.DirectoryInfo])
            $entry.Path = $folder.Path + '/' + $entry.Name
            if (-not $entry.Folder -and ($Folders -or ($Only -and $child.Name -cnotmatch $Only))) { continue }
            if ($entry.Type -eq 'd' -and $level -lt $Depth) { Add-Branches $entry $child.FullName ($level + 1) }
            if ($Prune -and $entry.Folder -and -not $entry.Branches.Length) { continue }
            if ($Summed) { $folder.Size += $entry.Size }
            $entry
        })
    if ($branches.Length -gt 1 -and ($Order -or $Group -or $Reverse)) { $branches = Get-TreeOrder $branches }
    $folder.Branches = $branches
}

function Get-TreeOrder([object[]]$branches) {
    if ($Order -eq 'time') {
        [string[]]$keys = foreach ($entry in $branches) { [string](500000000000 + [Math]::Floor($entry.Modified)) + $entry.Name }
        [Array]::Sort([Array]$keys, [Array]$branches, [Collections.IComparer][StringComparer]::Ordinal)
    }
    if ($Reverse) { [Array]::Reverse($branches) }
    if (-not $Group) { return $branches }
    foreach ($wanted in ($Group -eq 'folders'), ($Group -ne 'folders')) { foreach ($entry in $branches) { if ($entry.Folder -eq $wanted) { $entry } } }
}

function Format-Branches([hashtable]$folder, [string]$indent) {
    $left = $folder.Branches.Length
    foreach ($entry in $folder.Branches) {
        $last = [int](--$left -eq 0)
        if ($entry.Folder) { $tally.Folders++ } else { $tally.Files++ }
        $indent + $lines[$last] + (Format-TreeEntry $entry $true)
        if ($entry.Branches.Length) { Format-Branches $entry ($indent + $lines[2 + $last]) }
    }
}

function Format-TreeEntry([hashtable]$entry, [bool]$inner) {
    $text = if ($Full) { $entry.Path } else { $entry.Name }
    $shown = $entry
    if ($inner -and $entry.Type -eq 'l') { $text += ' -> ' + $entry.Target; $shown = Get-Status @($entry.Native) -Follow }
    if ($Marks -and -not ($Folders -and $shown.Type -eq 'd')) { $text += Get-FileMark $shown 'classify' }
    if ($entry.Unread) { $text += '  [error opening dir]' }
    if (-not $Fields -and -not $Summed) { return "$text`n" }
    $columns = @(
        if ($Fields -ccontains 'i') { $entry.Inode.PadLeft(7) }
        if ($Fields -ccontains 'p') { Format-Mode $entry.Type $entry.Mode }
        if ($Fields -ccontains 'u') { (Format-Account $entry.User $entry.Uid).PadRight(8) }
        if ($Fields -ccontains 'g') { (Format-Account $entry.Group $entry.Gid).PadRight(8) }
        if ($Summed -or $Fields -cmatch '[sh]') { Format-TreeSize $entry.Size }
        if ($Fields -ccontains 'D') { Format-FileTimes $entry.Modified }
    )
    "[$($columns -join ' ')]  $text`n"
}

function Format-TreeSize([long]$size) {
    if ($Fields -cnotcontains 'h') { return ([string]$size).PadLeft(11) }
    if ($size -lt 1024) { return ([string]$size).PadLeft(4) }
    for ($power = 0; $size -ge 1MB; $power++) { $size = $size -shr 10 }
    $number = [Math]::Round([decimal]$size / 1024, $(if ($size -ge 10KB) { 0 } else { 1 }))
    $number.ToString($(if ($size -ge 10KB) { '0' } else { '0.0' }), [cultureinfo]::InvariantCulture).PadLeft(3) + 'KMGTPE'[$power]
}
