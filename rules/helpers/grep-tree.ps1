# grep -r. Entries come in the order in which the system lists them, as they do for GNU's grep.

# $Prefix is the folder's name as it is printed, with its slash. $Above holds the real paths that -R has entered.
function Search-Folder([hashtable]$Grep, [string]$Native, [string]$Prefix, [string[]]$Above = @()) {
    if ($Grep.Follow) {
        $real = Get-RealPath $Native
        if ($Above -ccontains $real) {
            if (-not $Grep.Silent) { Write-Err "grep: $($Prefix.TrimEnd('/')): warning: recursive directory loop`n" }
            return
        }
        $Above += $real
    }
    try { $entries = [IO.DirectoryInfo]::new($Native).GetFileSystemInfos() }
    catch { Write-GrepFailure $Grep $Prefix.TrimEnd('/') (Get-Reason $_); return }
    $named = $Grep.Named
    $Grep.Named = $Grep.Names -ne 'never'
    for ($at = 0; -not $Grep.Done; $at++) {
        $at = Search-SmallFiles $Grep $entries $at $Prefix
        if ($Grep.Out.Length) { Send-GrepOutput $Grep $false }
        if ($at -eq $entries.Length) { break }
        Search-Entry $Grep $entries[$at] $Prefix $Above
    }
    $Grep.Named = $named
}

# Deals with the entries from $At on, reading each file whole and with no stream, and returns the index of the first
# that needs Search-Entry: anything but a small text file that has no match or is simple to print.
function Search-SmallFiles([hashtable]$Grep, [IO.FileSystemInfo[]]$Entries, [int]$At, [string]$Prefix) {
    if ($Grep.Invert -or $Grep.Zero -or $Grep.Report -in 'count', 'without') { return $At }
    [regex]$skip = if ($Grep.SkipFile) { Get-Regex $Grep.SkipFile }
    [Text.StringBuilder]$out = $Grep.Out
    [bool]$simple = $Grep.Named -and -not ($Grep.Printer -or $Grep.Null -or $Grep.Colours) -and $Grep.Report -ne 'quiet'
    [bool]$anyBytes = -not $Grep.LineText
    [string]$output = $Grep.Output
    [Text.Encoding]$bytewise = $Latin1
    [Text.Encoding]$unicode = $Utf8
    [regex]$regex = $Grep.Regex
    [long]$untilCompiled = $Grep.UntilCompiled
    $file = @{ Lines = 0 }
    for (; $At -lt $Entries.Length -and $out.Length -lt 32KB; $At++) {
        $entry = $Entries[$At]
        # 16 is a folder, and 1024 may be a link.
        if ([int]$entry.Attributes -band 1040) { break }
        if ($skip -and $skip.IsMatch($entry.Name)) { continue }
        [long]$size = $entry.Length
        if ($size -eq 0 -or $size -gt 64KB -or ($output -and $output.Equals($entry.FullName))) { break }
        try { [string]$text = $bytewise.GetString([IO.File]::ReadAllBytes($entry.FullName)) } catch { break }
        if ($untilCompiled -gt 0 -and ($untilCompiled -= $size) -le 0) { $regex = $Grep.Regex = Get-Regex $Grep.Line -Compiled }
        $match = $regex.Match($text)
        if ($text.IndexOf([char]0) -ge 0) { break }
        if (-not $match.Success -and ($anyBytes -or $unicode.GetByteCount($text) -eq $text.Length)) { continue }
        [string]$name = $entry.Name
        if (-not $simple -or $unicode.GetByteCount($text) + $unicode.GetByteCount($name) -ne $text.Length + $name.Length) { break }
        $Grep.Found = $true
        if ($Grep.Report) { $null = $out.Append("$Prefix$name`n"); continue }
        Add-GrepLines $Grep $file $text $match "$Prefix${name}:"
        if ($out.Chars($out.Length - 1) -ne [char]10) { $null = $out.Append("`n") }
    }
    $Grep.UntilCompiled = $untilCompiled
    $At
}

function Search-Entry([hashtable]$Grep, [IO.FileSystemInfo]$Entry, [string]$Prefix, [string[]]$Above) {
    $name = $Entry.Name
    $label = $Prefix + (ConvertTo-Bytes $name)
    if (Test-Link $Entry) {
        if (-not $Grep.Follow) { return }
        $Entry = Get-Entry $Entry.FullName -Follow
    }
    if ($Entry -is [IO.DirectoryInfo]) {
        if (-not $Grep.SkipFolder -or $name -cnotmatch $Grep.SkipFolder) { Search-Folder $Grep $Entry.FullName "$label/" $Above }
        return
    }
    if ($Grep.SkipFile -and $name -cmatch $Grep.SkipFile) { return }
    # Pipes, sockets and devices look like empty files to .NET.
    $readsDevices = $Grep.Devices -eq 'read' -or ($Grep.Follow -and -not $Grep.Devices)
    if ($Entry -and -not $Entry.Length -and -not $OnWindows -and -not $readsDevices -and (Test-GrepDevice $Entry.FullName)) { return }
    $in = Open-Input $(if ($Prefix) { $label } else { "./$label" })
    if ($null -eq $in) { Write-GrepFailure $Grep $label $sh.Reason; return }
    try { Search-Input $Grep $in $label } finally { Close-Input $in }
}
