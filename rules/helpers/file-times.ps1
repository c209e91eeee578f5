# Returns a text for each time in decimal seconds. By default it is that of ls -l, which shows no year for a recent time.
function Format-FileTimes([string[]]$times, [string]$old, [string]$recent = $old) {
    if (-not $old) { $old, $recent = '%b %e  %Y', '%b %e %H:%M' }
    Invoke-Service 'files.FormatTimes' (@((Get-ZoneSetting), $old, $recent) + $times)
}

# Returns the decimal seconds that a date's text names, counting from $base, or an empty string.
function ConvertFrom-FileDate([string]$text, [string]$base) { @(Invoke-Service 'files.ParseTime' @((Get-ZoneSetting), $text, $base))[0] }
