# The walk of find. runtime/find compiles the expression to a block that loops over one folder's entries,
# in the order of the file system, and calls Enter-FindFolder to go down. $find is the state of the search.

function New-Find([string]$follow, [bool]$oneDevice) {
    @{
        Follow = $follow; OneDevice = $oneDevice; Found = [Text.StringBuilder]::new(); Began = [DateTime]::UtcNow
        Open = [hashtable]::new(); Outputs = [hashtable]::new(); Batches = @(); Volumes = @{}
    }
}

function Invoke-Find([string[]]$starts, [scriptblock]$visit) {
    $find.Visit = $visit
    try {
        :search foreach ($start in $starts) {
            $entry = Get-Entry (Resolve-Operand $start)
            if (-not $entry) { Write-FindFailure (ConvertTo-Text $start) $sh.Reason; continue }
            $find.Start = ConvertTo-Text $start
            & $visit @{ Entries = @($entry); Depth = 0; Search = $find; Name = ConvertTo-Text (Get-LastPart $start) }
        }
        Write-Found
        foreach ($batch in $find.Batches) { & $batch.Run $batch }
    } finally {
        foreach ($output in $find.Outputs.Values) { Write-Stream $output.Stream (ConvertTo-Bytes $output.Text.ToString()); Close-Output $output.Stream }
    }
}

function Enter-FindFolder($folder, $path, $above) {
    $search = $above.Search
    $depth = $above.Depth
    if ($search.Found.Length -gt 16KB) { Write-Found }
    if ($search.OneDevice) {
        $device = (Get-Status @($folder.FullName)).Device
        if (-not $depth) { $search.Device = $device } elseif ($device -ne $search.Device) { return }
    }
    if ($search.Follow -and -not $depth) { $folder = [IO.DirectoryInfo]::new((Get-RealPath $folder.FullName)) }
    # Each entry that .NET hands over costs a system call. Folders and wanted names together need the whole list, for its order.
    try {
        $entries = if ($search.Wanted) { $folder.GetFileSystemInfos($search.Wanted), $folder.GetDirectories() }
        if ($null -eq $entries -or ($entries[0].Length -and $entries[1].Length)) { $entries = $folder.GetFileSystemInfos() }
        else { $entries = $entries[[int]($entries[0].Length -eq 0)] }
    }
    catch { Write-FindFailure $path (Get-Reason $_); return }
    if (-not $entries.Length) { return }
    if ($search.Follow) { $search.Open[$folder.FullName] = $path }
    $prefix = if ($path[-1] -eq [char]'/') { $path } else { $path + '/' }
    & $search.Visit @{ Entries = $entries; Folder = $folder; Ordinary = $OnWindows; Prefix = $prefix; Depth = $depth + 1; Search = $search }
    if ($search.Follow) { $search.Open.Remove($folder.FullName) }
}

function Stop-Find { break search }

function Write-Found {
    if (-not $find.Found.Length) { return }
    Write-Out (ConvertTo-Bytes $find.Found.ToString())
    $find.Found.Length = 0
}

function Write-FindFailure([string]$path, [string]$reason, [string]$what) {
    Write-Found
    Write-Failure "$what$(Format-Curly (ConvertTo-Bytes $path)): $reason"
}

# Returns what a link leads to where find follows it, else the entry itself; and nothing for a loop.
function Get-FindTarget([IO.FileSystemInfo]$entry, [string]$path, [int]$depth) {
    if ($depth -and $find.Follow -ne 'always') { return $entry }
    $target = Get-Entry $entry.FullName -Follow
    if (-not $target) {
        if ($sh.Reason -notmatch '^Too many') { return $entry }
        Write-FindFailure $path $sh.Reason
    } elseif ($above = $find.Open[$target.FullName]) {
        Write-Found
        Write-Failure "File system loop detected; $(Format-Curly (ConvertTo-Bytes $path)) is part of the same file system loop as $(Format-Curly (ConvertTo-Bytes $above))."
    } else { $target }
}

# Returns the status of a folder's entry. One call fetches those of all its entries.
function Get-FindStatus([hashtable]$level, [int]$i) {
    if ($null -eq $level.Statuses) {
        $natives = foreach ($entry in $level.Entries) { $entry.FullName }
        $level.Followed = $find.Follow -eq 'always' -or ($find.Follow -and -not $level.Folder)
        $level.Statuses = @(Get-Status $natives -Follow:$level.Followed)
    }
    if ($level.Followed -and $level.Statuses[$i].Reason) { $level.Statuses[$i] = Get-Status @($level.Entries[$i].FullName) }
    $level.Statuses[$i]
}

function Get-FindType([hashtable]$level, [int]$i, [IO.FileSystemInfo]$entry) {
    if (Test-Link $entry) { return 'l' }
    if ($entry -is [IO.DirectoryInfo]) { return 'd' }
    if ($level.Ordinary -or $entry.Length) { return 'f' }
    if ($level.Folder -and -not $find.Follow -and $null -eq $level.Ordinary) {
        $level.Ordinary = -not (Get-Specials $level.Folder.FullName).Count
        if ($level.Ordinary) { return 'f' }
    }
    (Get-FindStatus $level $i).Type
}

function Test-EmptyFolder([IO.DirectoryInfo]$folder) {
    try { -not $folder.GetFileSystemInfos().Length } catch { Write-FindFailure $path (Get-Reason $_); $false }
}
