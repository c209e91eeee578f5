# Prints the present, the time that a text names, or the time at which a file was last written.
function Write-Date([string]$Format, [switch]$Utc, $Date, $Reference, $File) {
    $zone = if ($Utc) { '=UTC' } else { Get-ZoneSetting }
    if ($null -ne $File) {
        $in = Open-Input $File
        if ($null -eq $in) { Write-Failure "${File}: $($sh.Reason)"; return }
        try {
            while ($null -ne ($line = Read-Line $in)) { Write-Date $Format -Utc:$Utc -Date $line.TrimEnd([char]10) }
        } finally { Close-Input $in }
        return
    }
    $moment = @()
    if ($null -ne $Date) {
        $moment = @(Invoke-Service 'datetime.ParseDate' @($zone, $Date))
        if ($moment.Count -lt 2) { Write-Failure "invalid date $(ConvertTo-Bytes ([char]0x2018))$Date$(ConvertTo-Bytes ([char]0x2019))"; return }
    } elseif ($null -ne $Reference) {
        $path = Resolve-Name $Reference
        if (-not ([IO.File]::Exists($path) -or [IO.Directory]::Exists($path))) { Write-Failure "${Reference}: No such file or directory"; return }
        if ($IsCoreCLR -and ($target = [IO.File]::ResolveLinkTarget($path, $true))) { $path = $target.FullName }
        $ticks = [IO.File]::GetLastWriteTimeUtc($path).Ticks - [datetime]::new(1970, 1, 1).Ticks
        $fraction = $ticks % 10000000
        $moment = @([string](($ticks - $fraction) / 10000000), [string]($fraction * 100))
    }
    Write-Out (@(Invoke-Service 'datetime.FormatDate' (@($zone, $Format) + $moment))[0] + "`n")
}
