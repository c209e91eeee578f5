function Move-Files([string[]]$Names, [string]$Folder, [string]$Ask, [string]$Backup, [string]$Suffix = '~', [switch]$NoFolder, [switch]$Update, [switch]$Verbose) {
    $how = @{ Ask = $Ask; Backup = $Backup; Suffix = $Suffix; Update = $Update; Verbose = $Verbose; Verb = 'moved'; Made = @{} }
    if ($Names.Length -eq 2 -and -not $Folder -and (Test-CaseChange $Names[0] $Names[1])) {
        Rename-Entry $Names[0] $Names[1] $null $how
        return
    }
    $pairs = @(Get-Destinations $Names $Folder $NoFolder)
    foreach ($pair in $pairs) {
        $from, $to = $pair
        if ((Move-Entry $from $to $how) -and $pairs.Length -gt 1) { Register-Destination (Resolve-Operand $to) $how }
    }
}

# Says whether two names differ only in case, on a file system that takes them for one.
function Test-CaseChange([string]$from, [string]$to) {
    $old, $new = (ConvertTo-Text (Get-LastPart $from)), (ConvertTo-Text (Get-LastPart $to))
    if ($old.Equals($new) -or -not $old.Equals($new, 'OrdinalIgnoreCase')) { return $false }
    $a, $b, $here, $there = Get-Status @(foreach ($name in $from, $to, (Get-FolderPart $from), (Get-FolderPart $to)) { Resolve-Operand $name })
    if (-not (Test-SameFile $a $b) -or -not (Test-SameFile $here $there)) { return $false }
    # Two hard links may differ in case too: then both are listed.
    $siblings = Get-Children (Resolve-Operand (Get-FolderPart $from))
    @(foreach ($sibling in $siblings) { if ($sibling.Name.Equals($old, 'OrdinalIgnoreCase')) { 1 } }).Length -eq 1
}

# Says whether the entry was taken up.
function Move-Entry([string]$from, [string]$to, [hashtable]$how) {
    $native, $destination = (Resolve-Operand $from), (Resolve-Operand $to)
    $source, $target = Get-Status @($native, $destination)
    if ($source.Reason) { Write-Failure "cannot stat $(Format-Name $from): $($source.Reason)"; return $false }
    $backup = $null
    if (-not $target.Reason) {
        if ($how.Ask -eq 'never') { return $false }
        if ((Test-SameFile $source $target) -or ($source.Type -eq 'l' -and (Test-SameFile (Get-Status @($native) -Follow) $target))) {
            Write-Failure "$(Format-Name $from) and $(Format-Name $to) are the same file"
            return $false
        }
        if (-not (Test-Replaceable $from $to $source $target $how)) { return $false }
        if ($how.Backup -and -not ($backup = Backup-File $to $how.Backup $how.Suffix)) { return $false }
    } elseif ($target.Reason -ne 'No such file or directory') {
        Write-Failure "cannot stat $(Format-Name $to): $($target.Reason)"
        return $false
    }
    Rename-Entry $from $to $backup $how
    $true
}

function Rename-Entry([string]$from, [string]$to, [string]$backup, [hashtable]$how) {
    $native, $destination = (Resolve-Operand $from), (Resolve-Operand $to)
    $source = Get-Status @($native)
    $slashed = $destination -and $destination[-1] -eq [IO.Path]::DirectorySeparatorChar
    if ((Get-LastPart $from) -cmatch '^\.\.?\z') { $sh.Reason = 'Device or resource busy' }
    elseif (($slashed -and $source.Type -ne 'd') -or (Test-SlashedLink $native)) { $sh.Reason = 'Not a directory' }
    elseif (Invoke-Call 'disk.Rename' @($native, $destination)) {
        if ($how.Verbose) { Write-Transfer $from '->' $to $backup 'renamed ' }
        return
    }
    $reason = $sh.Reason
    if ($backup) { $null = Invoke-Call 'disk.Rename' @((Resolve-Operand $backup), $destination) }
    if ($source.Type -eq 'd' -and $reason -notmatch '^Device|^Not a dir' -and (Test-Within $destination $source)) {
        Write-Failure "cannot move $(Format-Name $from) to a subdirectory of itself, $(Format-Name $to)"
    } elseif ($reason -eq 'Invalid cross-device link') {
        if ($backup) { $null = Invoke-Call 'disk.Rename' @($destination, (Resolve-Operand $backup)) }
        Move-Across $from $to $native $destination $source $how.Verbose
    } else {
        Write-Failure "cannot move $(Format-Name $from) to $(Format-Name $to): $reason"
    }
}

# Copies beside the destination and renames, so that a failure costs neither the source nor the old destination.
function Move-Across([string]$from, [string]$to, [string]$native, [string]$destination, [hashtable]$source, [bool]$verbose) {
    $how = @{ Follow = 'never'; Keep = 'mode,ownership,timestamps,links'; Recursive = $true; Made = @{}; Copies = @{}; Open = @{} }
    $beside = [IO.Path]::Combine([IO.Path]::GetDirectoryName($destination.TrimEnd([IO.Path]::DirectorySeparatorChar)), '.' + [IO.Path]::GetRandomFileName())
    $earlier, $sh.Status = $sh.Status, 0
    Copy-Entry $from $to $native $beside $source $how
    if (-not $sh.Status -and -not (Invoke-Call 'disk.Rename' @($beside, $destination))) { Write-FileFailure "cannot move $(Format-Name $from) to" $to }
    if ($verbose -and -not $sh.Status) { Write-Transfer $from '->' $to '' 'copied ' }
    $spare = Get-Entry $(if ($sh.Status) { $beside } else { $native })
    if ($spare) { $null = Remove-Tree $spare $from 'force' $false ($verbose -and -not $sh.Status) }
    $sh.Status = $sh.Status -bor $earlier
}
