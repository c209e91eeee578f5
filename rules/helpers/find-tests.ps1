# The rarer tests of find. Those that fail before the search end it.

# Returns the type that -xtype sees: of the target where find does not follow a link, else of the link.
function Get-FindOtherType([hashtable]$level, [int]$i, [switch]$Marked) {
    $null = Get-FindStatus $level $i
    $status = Get-Status @($level.Entries[$i].FullName) -Follow:($Marked -or -not $level.Followed)
    if (-not $status.Reason) { $status.Type } elseif (-not $Marked) { 'l' } elseif ($status.Reason -match '^Too many') { 'L' } else { 'N' }
}

function Get-FindVolume([hashtable]$status, [IO.FileSystemInfo]$entry) {
    $device = [string]$status.Device
    if (-not $find.Volumes[$device]) { $find.Volumes[$device] = (Get-Mount $entry.FullName).Type }
    $find.Volumes[$device]
}

function Get-FindReference([string]$name) {
    $status = Get-Status @(Resolve-Operand $name) -Follow:([bool]$find.Follow)
    if (-not $status.Reason) { return $status }
    Write-Failure "$(Format-Curly $name): $($status.Reason)"
    break process
}

function Get-FindAccount([string]$kind, [string]$name) {
    $id = Get-AccountId $kind $name
    if ($null -ne $id) { return $id }
    Write-Failure "$(Format-Curly $name) is not the name of $(if ($kind -eq 'user') { 'a known user' } else { 'an existing group' })"
    break process
}

function Get-FindDate([string]$text) {
    $seconds = ConvertFrom-FileDate $text 'now'
    if ($seconds) { return [decimal]::Parse($seconds) }
    Write-Failure "I cannot figure out how to interpret $(Format-Curly $text) as a date or time"
    break process
}

# Returns the moment from which ages count: the start of the search, or the end of today.
function Get-FindOrigin([bool]$dayStart) {
    if ($dayStart) { (Get-FindDate '00:00') + 86400 } else { [decimal]($find.Began.Ticks - 621355968000000000) / 10000000 }
}

function ConvertTo-Ticks([decimal]$seconds) { [long][Math]::Floor($seconds * 10000000) + 621355968000000000 }
