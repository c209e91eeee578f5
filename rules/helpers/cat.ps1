# A filter gets each block of whole lines, and runs in this function's scope to keep its state there.
function Write-Files([string[]]$Files, [scriptblock]$Filter) {
    if ($Files.Length -eq 0) { $Files = '-' }
    $target = $sh.Fd[1].File
    foreach ($name in $Files) {
        $in = Open-Operand $name
        if ($null -eq $in) { continue }
        try {
            $file = $in.File
            if ($null -ne $target -and $null -ne $file -and $file.Position -lt $file.Length -and (Test-SameStream $file $target)) {
                Write-Failure "$(Format-Name $name -IfNeeded): input file is output file"
            }
            elseif ($Filter) {
                while ($null -ne ($block = Read-Lines $in)) { Write-Out (& $Filter $block) }
            }
            else {
                while ($null -ne ($block = Read-Block $in)) { Write-Out $block }
            }
        }
        finally { Close-Input $in }
    }
}

function Test-SameStream([IO.FileStream]$First, [IO.FileStream]$Second) {
    $First.Name.Equals($Second.Name, [StringComparison]$(if ($OnWindows) { 'OrdinalIgnoreCase' } else { 'Ordinal' }))
}
