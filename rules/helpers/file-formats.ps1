# How ls, stat, find, du and df show what Get-Status returns.

# Returns a mode as ls -l shows it.
function Format-Mode([string]$type, [int]$mode) {
    $triples = '---', '--x', '-w-', '-wx', 'r--', 'r-x', 'rw-', 'rwx'
    $text = $type.Replace('f', '-') + $triples[$mode -shr 6 -band 7] + $triples[$mode -shr 3 -band 7] + $triples[$mode -band 7]
    if ($mode -lt 512) { return $text }
    $letters = $text.ToCharArray()
    foreach ($special in (2048, 3, 'sS'), (1024, 6, 'sS'), (512, 9, 'tT')) {
        $bit, $at, $marks = $special
        if ($mode -band $bit) { $letters[$at] = $marks[[int]($letters[$at] -eq '-')] }
    }
    -join $letters
}

function Format-FileKind([hashtable]$status) {
    if ($status.Type -eq 'f' -and -not $status.Size) { return 'regular empty file' }
    @{ f = 'regular file'; d = 'directory'; l = 'symbolic link'; p = 'fifo'; s = 'socket'; b = 'block special file'; c = 'character special file' }[[string]$status.Type]
}

function Format-Account([string]$name, [long]$id) { if ($name) { $name } else { [string]$id } }

# Returns the number of a user or group, or $null.
function Get-AccountId([string]$kind, [string]$name) {
    $id = @(Invoke-Service 'disk.AccountID' @($kind, $name))[0]
    if ($id) { [long]$id } elseif ($name -cmatch '^\+?[0-9]{1,10}\z') { [long]$name }
}

# Returns a size, rounded up. $unit is a number of bytes, or -1024 or -1000 to choose a power of that.
function Format-Size([decimal]$bytes, [long]$unit, [string]$suffix) {
    if ($unit -gt 0) { return [string][long][Math]::Ceiling($bytes / $unit) + $suffix }
    $base = -$unit
    for ($power = 0; [Math]::Ceiling($bytes) -ge $base; $power++) { $bytes /= $base }
    if (-not $power) { return [string]$bytes }
    $letter = $(if ($base -eq 1000) { ' kMGTPE' } else { ' KMGTPE' })[$power]
    $tenths = [long][Math]::Ceiling($bytes * 10)
    if ($tenths -lt 100) { ([string]$tenths).Insert(1, '.') + $letter } else { [string][long][Math]::Ceiling($bytes) + $letter }
}

# Returns what ls puts after a name to show its type. $style is slash, file-type or classify.
function Get-FileMark([hashtable]$item, [string]$style) {
    if ($item.Type -eq 'd') { '/' }
    elseif ($style -eq 'slash' -or -not $item.Type) { '' }
    elseif ($item.Type -ne 'f') { @{ l = '@'; p = '|'; s = '=' }[$item.Type] }
    elseif ($style -eq 'classify' -and ($item.Mode -band 73)) { '*' }
}
