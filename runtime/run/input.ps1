# Runs PowerShell input as -Command would, and keeps its exit status. $pips holds its Text and the settings.
# There is no try around the text: inside one, an error that ends a statement would end the whole script.

if ($pips.Quieted) { $env:POWERSHELL_TELEMETRY_OPTOUT = $null }
if ($pips.Utf8) {
    $OutputEncoding = [Text.UTF8Encoding]::new($false)
    try {
        [Console]::OutputEncoding = $OutputEncoding
        if ([Console]::IsInputRedirected) { [Console]::InputEncoding = $OutputEncoding }
    }
    catch { $Error.RemoveAt(0) } # there is no console
}
if ($IsCoreCLR -and $null -ne $PSStyle -and [Console]::IsOutputRedirected) { $PSStyle.OutputRendering = 'PlainText' }

$pipsMistakes = $null
$pips.Body = [Management.Automation.Language.Parser]::ParseInput($pips.Text, [ref]$null, [ref]$pipsMistakes).EndBlock
if ($pipsMistakes) {
    [Console]::Error.WriteLine([Management.Automation.ParseException]::new($pipsMistakes).Message)
    exit 1
}
$pipsSucceeded = $true
if ($pips.Body.Unnamed) { $pips.Text += "`n`n" + '$pipsSucceeded = $?' }
if ($pips.Strict) { $ErrorActionPreference = 'Stop' }

if ($pips.Piped) { $input | . ([scriptblock]::Create($pips.Text)) } else { . ([scriptblock]::Create($pips.Text)) }

if ($pips.FolderFile) { [IO.File]::WriteAllText($pips.FolderFile, $ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath) }
if ($pipsSucceeded) { return }

# $LASTEXITCODE may be stale, so it counts only where PowerShell has no error of its own in the last statement.
Set-StrictMode -Off
$record = if ($Error.Count) { if ($Error[0] -is [Exception]) { $Error[0].ErrorRecord } else { $Error[0] } }
$place, $last = $record.InvocationInfo, $pips.Body.Statements[-1].Extent
$own = $record.FullyQualifiedErrorId -notlike 'NativeCommand*' -and ($place.ScriptLineNumber -gt $last.StartLineNumber -or
    ($place.ScriptLineNumber -eq $last.StartLineNumber -and $place.OffsetInLine -ge $last.StartColumnNumber))
$status = if ($own -and $record.FullyQualifiedErrorId -eq 'CommandNotFoundException') { 127 } elseif ($own -or -not $LASTEXITCODE) { 1 } else { $LASTEXITCODE }
# exit would lose a table that is still being laid out.
$Host.SetShouldExit($status)
