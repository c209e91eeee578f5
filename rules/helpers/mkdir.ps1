function New-Folders([string[]]$Names, [string]$Mode, [switch]$Parents, [switch]$Verbose) {
    foreach ($name in $Names) {
        if ($Parents -and -not (New-Ancestors $name $Verbose)) { continue }
        if ($Parents -and [IO.Directory]::Exists((Resolve-Operand $name))) { continue }
        if ((New-Folder $name $Verbose) -and $Mode) { $null = Invoke-Call 'disk.Chmod' @(($Mode -creplace '^(?![0-7])', 'a=rwx,'), (Resolve-Operand $name)) }
    }
}

function New-Ancestors([string]$name, [bool]$verbose) {
    $parent = Get-FolderPart $name
    $native = Resolve-Operand $parent
    if ([IO.Directory]::Exists($native) -or $parent.Length -ge $name.Length) { return $true }
    if (-not (New-Ancestors $parent $verbose)) { return $false }
    if ([IO.Directory]::Exists((Resolve-Operand $parent))) { return $true }
    if ((Get-Entry $native -Follow) -isnot [IO.FileInfo]) { return New-Folder $parent $verbose }
    Write-Failure "cannot create directory $(Format-Curly $parent): Not a directory"
    $false
}

function New-Folder([string]$name, [bool]$verbose) {
    $made = New-NativeFolder (Resolve-Operand $name)
    if (-not $made) { Write-Failure "cannot create directory $(Format-Curly $name): $($sh.Reason)" }
    elseif ($verbose) { Write-Out "mkdir: created directory $(Format-Name $name)`n" }
    $made
}

# Makes one folder, in a folder that exists. Says whether it worked, or sets $sh.Reason.
# .NET would accept a folder that is already there, and mkdir is used as a lock.
function New-NativeFolder([string]$native) { Invoke-Call 'disk.Mkdir' @($native, '777') }
