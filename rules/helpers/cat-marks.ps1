function Write-MarkedFiles([string[]]$Files, [switch]$Number, [switch]$Nonblank, [switch]$Squeeze, [switch]$Ends, [switch]$Tabs, [switch]$Hidden) {
    # A file that lacks its last newline runs on into the next, so the state outlives each file.
    $state = @{ Numbered = 0; Before = "x`n" }
    Write-Files $Files {
        param([string]$block)
        $before = $state.Before
        if ($Squeeze) {
            $block = (($before + $block) -creplace '\n{3,}', "`n`n").Substring(2)
            if ($block.Length -eq 0) { return '' }
        }
        $state.Before = if ($block.Length -gt 1) { $block.Substring($block.Length - 2) } else { $before.Substring(1) + $block }
        if ($Tabs) { $block = $block.Replace("`t", '^I') }
        while ($Hidden -and $block -cmatch '[^\t\n -~]') { $block = $block.Replace($Matches[0], (Format-HiddenByte ([char]$Matches[0]))) }
        if ($Number -or $Nonblank) {
            $count, $skipsBlank, $continued = $state.Numbered, [bool]$Nonblank, ($before[1] -cne [char]10)
            $lines = foreach ($line in (Split-Block $block)) {
                if ($continued -or ($skipsBlank -and $line.Length -eq 0)) { $continued = $false; $line }
                else { "{0,6}`t{1}" -f ++$count, $line }
            }
            $state.Numbered = $count
            $block = ($lines -join "`n") + $(if ($block[-1] -ceq [char]10) { "`n" })
        }
        if ($Ends) { $block = $block.Replace("`r`n", "^M`n").Replace("`n", "`$`n") }
        $block
    }
}

function Format-HiddenByte([int]$Byte) {
    $prefix = if ($Byte -ge 128) { 'M-' } else { '' }
    $low = $Byte -band 127
    if ($low -lt 32 -or $low -eq 127) { $prefix + '^' + [char]($low -bxor 64) } else { $prefix + [char]$low }
}
