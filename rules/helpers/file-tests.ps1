# The file operators of test.

# Answers `test -OPERATOR name`.
function Test-File([string]$operator, [string]$name) {
    if ($name -cmatch '^/dev/(?:std(in|out|err)|fd/([0-9]{1,9}))\z') {
        $number = if ($Matches[1]) { @{ in = 0; out = 1; err = 2 }[$Matches[1]] } else { [int]$Matches[2] }
        return Test-Descriptor $operator $number
    }
    if ($OnWindows -and $name -cmatch '^/dev/(?:null|zero|u?random|tty)\z') { return 'eacrw'.Contains($operator) }
    # That is where `command -v` places the utilities.
    if ($name -cmatch '^(?:/usr)?/bin/[^/]+\z' -and 'eafrsx'.Contains($operator) -and (Send-Request 'shell' @('locate', $name, '')).Length) { return $true }
    $native = Resolve-Operand $name
    if ('eafdsLh'.Contains($operator)) {
        $isLink = $operator -ceq 'L' -or $operator -ceq 'h'
        $entry = Get-Entry $native -Follow:(-not $isLink)
        if (-not $entry) { return $false }
        if ($isLink) { return Test-Link $entry }
        $folder = $entry -is [IO.DirectoryInfo]
        if ($operator -ceq 'd') { return $folder }
        if ($operator -ceq 's') { return $folder -or $entry.Length -gt 0 }
        if ($operator -cne 'f') { return $true }
        # Pipes, sockets and devices look like empty files to .NET.
        if ($folder -or $OnWindows -or $entry.Length) { return -not $folder }
    }
    if ('rwxOG'.Contains($operator)) { return -not @(Invoke-Service 'disk.Access' @($operator, (ConvertTo-Bytes $native)))[0] }
    $status = Get-Status @($native) -Follow
    if ($status.Reason) { return $false }
    switch -CaseSensitive ($operator) {
        'u' { [bool]($status.Mode -band 2048) }
        'g' { [bool]($status.Mode -band 1024) }
        'k' { [bool]($status.Mode -band 512) }
        'N' { $status.Modified -gt $status.Accessed }
        default { $status.Type -eq $operator }
    }
}

# Answers a file operator for /dev/fd/N, which is the shell's descriptor and not the host's.
function Test-Descriptor([string]$operator, [int]$number) {
    $stream = $sh.Fd[$number]
    if ($null -eq $stream) { return $false }
    switch -CaseSensitive ($operator) {
        'f' { $stream.Kind -eq 'file' }
        's' { (Get-StreamLength $stream) -gt 0 }
        'c' { $stream.Kind -eq 'terminal' -or $stream.Kind -eq 'device' }
        'p' { $stream.Kind -eq 'pipe' }
        default { 'earwOGLh'.Contains($operator) }
    }
}

# Answers `test a -OPERATOR b` for nt, ot and ef.
function Compare-Files([string]$operator, [string]$a, [string]$b) {
    $left, $right = Get-Status @((Resolve-Operand $a), (Resolve-Operand $b)) -Follow
    if ($operator -eq 'ef') { return Test-SameFile $left $right }
    if ($operator -eq 'ot') { $left, $right = $right, $left }
    -not $left.Reason -and ([bool]$right.Reason -or $left.Modified -gt $right.Modified)
}
