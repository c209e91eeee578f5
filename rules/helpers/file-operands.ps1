# What the utilities that work on whole files share.

# Reports "WHAT 'name': reason", with the reason of the last failure.
function Write-FileFailure([string]$what, [string]$name, [int]$status = 1) {
    Write-Failure "$what $(Format-Name $name): $($sh.Reason)" $status
}

# Quotes a name as find and mkdir do.
function Format-Curly([string]$name) {
    (ConvertTo-Bytes ([char]0x2018)) + (Format-Escaped $name '[\x00-\x1f\x7f\\]') + (ConvertTo-Bytes ([char]0x2019))
}

# Writes the bytes that a pattern matches as C does.
function Format-Escaped([string]$name, [string]$pattern) {
    $parts = $name -csplit "($pattern)"
    for ($i = 1; $i -lt $parts.Length; $i += 2) {
        $code = [int]$parts[$i][0]
        $parts[$i] = '\' + $(if ($code -ge 7 -and $code -le 13) { 'abtnvfr'[$code - 7] }
            elseif ($code -ge 32 -and $code -lt 127) { $parts[$i] }
            else { [Convert]::ToString($code, 8).PadLeft(3, '0') })
    }
    -join $parts
}

# Returns the last part of a name, without the slashes that end it.
function Get-LastPart([string]$name) {
    $separators = if ($OnWindows) { '/\'.ToCharArray() } else { '/'.ToCharArray() }
    $trimmed = $name.TrimEnd($separators)
    if ($trimmed.Length -eq 0 -and $name.Length) { return '/' }
    $trimmed.Substring($trimmed.LastIndexOfAny($separators) + 1)
}

# Returns all of a name but its last part, as dirname does.
function Get-FolderPart([string]$name) {
    $pattern = if ($OnWindows) { '(?s)^(.*[^/\\]|(?=[/\\]))[/\\]+[^/\\]+[/\\]*\z|^[/\\]+\z' } else { '(?s)^(.*[^/]|(?=/))/+[^/]+/*\z|^/+\z' }
    if ($name -cnotmatch $pattern) { '.' } elseif ($Matches[1]) { $Matches[1] } else { '/' }
}

function Join-Name([string]$folder, [string]$name) {
    if ($folder[-1] -eq [char]'/') { $folder + $name } else { "$folder/$name" }
}

# Makes a system call whose reply is only its failure. Returns whether it worked, or sets $sh.Reason.
function Invoke-Call([string]$service, [string[]]$texts) {
    $reason = @(Invoke-Service $service (ConvertTo-ByteList $texts))[0]
    if ($reason) { $sh.Reason = $reason }
    -not $reason
}

# Asks on standard error, and reads the answer from standard input.
function Read-Consent([string]$question) {
    Write-Err "$(if ($sh.Name) { "$($sh.Name): " })$question "
    $in = Open-Input '-'
    if ($null -eq $in) { return $false }
    $answer = Read-Line $in
    Close-Input $in
    [string]$answer -cmatch '^[yY]'
}
