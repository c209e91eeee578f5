# What cp, mv and ln share: where each source goes, and backups.

# Returns @(source, destination) for each source, or nothing after reporting a mistake.
function Get-Destinations([string[]]$names, [string]$folder, [bool]$exact, [switch]$Parents, [switch]$NoFollow) {
    $what, $advice = 'target directory', "`nTry '$($sh.Name) --help' for more information."
    if (-not $folder) {
        if ($names.Length -lt 2) { Write-Failure "missing destination file operand after $(Format-Name $names[0])$advice"; return }
        if ($exact -and $names.Length -gt 2) { Write-Failure "extra operand $(Format-Name $names[2])$advice"; return }
        $what, $folder, $names = 'target', $names[-1], $names[0..($names.Length - 2)]
    }
    $entry = if (-not $exact) { Get-Entry (Resolve-Operand $folder) -Follow:(-not $NoFollow) }
    if ($entry -isnot [IO.DirectoryInfo] -or (Test-Link $entry)) {
        if ($Parents) { Write-Failure 'with --parents, the destination must be a directory'; return }
        if ($what -eq 'target' -and $names.Length -eq 1) { return , @($names[0], $folder) }
        if ($entry) { $sh.Reason = 'Not a directory' }
        Write-FileFailure $what $folder
        return
    }
    foreach ($name in $names) {
        $last = if ($Parents) { $name.Trim('/') } else { (Get-LastPart $name).TrimStart('/') }
        , @($name, ($folder.TrimEnd('/') + '/' + $(if ($last.Equals('..')) { '.' } else { $last })))
    }
}

# Moves a file to its backup name, and returns that name, or $null after reporting why not.
# $method is simple, numbered or existing.
function Backup-File([string]$name, [string]$method, [string]$suffix) {
    $native = Resolve-Operand $name
    $highest = 0
    if ($method -ne 'simple') {
        $numbered = '^' + [regex]::Escape([IO.Path]::GetFileName($native)) + '\.~([1-9][0-9]{0,8})~\z'
        $others = Get-Children ([IO.Path]::GetDirectoryName($native))
        foreach ($other in $others) { if ($other.Name -cmatch $numbered -and $highest -lt $Matches[1]) { $highest = [int]$Matches[1] } }
    }
    if ($highest -or $method -eq 'numbered') { $suffix = ".~$($highest + 1)~" }
    if (Invoke-Call 'disk.Rename' @($native, ($native + (ConvertTo-Text $suffix)))) { return $name + $suffix }
    Write-FileFailure 'cannot backup' $name
}

# Says whether a destination that exists may give way to the source, and reports why not.
# $how holds Ask (never or always), Update, Backup and Suffix, and in Made the destinations written so far.
function Test-Replaceable([string]$from, [string]$to, [hashtable]$source, [hashtable]$target, [hashtable]$how) {
    $folder = $source.Type -eq 'd'
    $trouble = if ($folder -and $target.Type -ne 'd') { 'cannot overwrite non-directory {1} with directory {0}' }
    elseif (-not $folder -and $target.Type -eq 'd') { 'cannot overwrite directory {1} with non-directory' }
    elseif (-not $folder -and $how.Backup -ne 'numbered' -and $how.Made[$target.Device + ':' + $target.Inode]) { 'will not overwrite just-created {1} with {0}' }
    elseif ($how.Backup -and $how.Backup -ne 'numbered' -and (Test-SameFile $source (Get-Status @(Resolve-Operand ($to + $how.Suffix))))) {
        'backing up {1} might destroy source;  {0} not ' + $how.Verb
    }
    if (-not $folder -or $how.Verb -eq 'moved') {
        if ($how.Ask -eq 'never' -or ($how.Update -and -not $folder -and $source.Modified -le $target.Modified)) { return $false }
        if ($how.Ask -eq 'always' -and -not (Read-Consent "overwrite $(Format-Name $to)?")) { return $false }
    }
    if ($trouble) { Write-Failure ($trouble -f (Format-Name $from), (Format-Name $to)) }
    -not $trouble
}

# Remembers a destination, so that a later source of the same name does not replace it.
function Register-Destination([string]$native, [hashtable]$how) {
    $made = Get-Status @($native)
    if (-not $made.Reason) { $how.Made[$made.Device + ':' + $made.Inode] = $true }
}

# Says whether a native path, which need not exist, is a folder or lies in it.
function Test-Within([string]$native, [hashtable]$folder) {
    $ancestors = for ($at = Get-RealPath $native 'any'; $at; $at = [IO.Path]::GetDirectoryName($at)) { $at }
    foreach ($status in Get-Status $ancestors) { if (Test-SameFile $status $folder) { return $true } }
    $false
}

function Write-Transfer([string]$from, [string]$arrow, [string]$to, [string]$backup, [string]$verb) {
    Write-Out "$verb$(Format-Name $from) $arrow $(Format-Name $to)$(if ($backup) { " (backup: $(Format-Name $backup))" })`n"
}
