# Redirections. A table keeps what each descriptor was, and one use of that stream, until they are undone.

# The descriptor is a number, "&" for both outputs, or {name}. Returns whether the command may run.
function Set-Redirect([hashtable]$undo, [string]$descriptor, [string]$mode, [string[]]$target) {
    if ($target.Length -ne 1) { Write-Failure "$($target -join ' '): ambiguous redirect"; return $false }
    $word = $target[0]
    $moved = $null
    if ($mode -eq 'copy' -and $descriptor -eq '1' -and $word -cnotmatch '^(?:[0-9]{1,9}-?|-)\z') { $descriptor, $mode = '&', 'write' }
    if ($mode -eq 'text') { $stream = New-TextInput $word }
    elseif ($mode -ne 'copy') {
        if ($mode -eq 'clobber') { $mode = 'write' } elseif ($mode -eq 'write' -and $sh.Options['noclobber']) { $mode = 'new' }
        if ($null -eq ($stream = Open-Redirect $word $mode)) {
            # A job has to wait for the other end of a FIFO by itself.
            if ($sh.Reason -eq 'would block') { $sh.Starting.Blocks = $true } else { Write-Failure "${word}: $($sh.Reason)" }
            return $false
        }
    }
    elseif ($word -eq '-') { $stream = $null }
    elseif ($word -cnotmatch '^([0-9]{1,9})(-?)\z') { Write-Failure "${word}: ambiguous redirect"; return $false }
    elseif ($Matches[1] -eq $descriptor) { return $true }
    elseif ($null -eq ($stream = $sh.Fd[[int]$Matches[1]])) { Write-Failure "$($Matches[1]): Bad file descriptor"; return $false }
    else {
        if ($Matches[2]) { $moved = [int]$Matches[1] }
        if ($null -ne $stream.Uses) { Use-Stream $stream }
    }
    if ($descriptor[0] -eq '{') { Set-NamedDescriptor $descriptor.Trim('{', '}') $stream }
    elseif ($descriptor -eq '&') { Use-Stream $stream; Switch-Descriptor $undo 1 $stream; Switch-Descriptor $undo 2 $stream }
    else { Switch-Descriptor $undo $descriptor $stream }
    if ($null -ne $moved) { Set-Descriptor $moved $null }
    $true
}

function Switch-Descriptor([hashtable]$undo, [int]$number, $stream) {
    if ($undo.ContainsKey($number)) { Set-Descriptor $number $stream; return }
    $undo[$number] = $sh.Fd[$number]
    if ($null -eq $stream) { $sh.Fd.Remove($number) } else { $sh.Fd[$number] = $stream }
}

# {name}>file takes a free descriptor, and keeps it.
function Set-NamedDescriptor([string]$name, $stream) {
    if ($null -eq $stream) {
        if ($v[$name] -cmatch '^[0-9]{1,9}\z') { Set-Descriptor $v[$name] $null }
        return
    }
    for ($number = 10; $null -ne $sh.Fd[$number]; $number++) { }
    $sh.Fd[$number] = $stream
    Set-Reference $name "$number"
}

function Undo-Redirects([hashtable]$undo) {
    foreach ($number in $undo.Keys) { Set-Descriptor $number $undo[$number] }
    $undo.Clear()
}

# exec with no command.
function Save-Redirects($undo) {
    $sh.Status = 0
    if ($null -eq $undo) { return }
    foreach ($stream in $undo.Values) { Close-Stream $stream }
    $undo.Clear()
}
