# Layout formats a number and a line. Styles match the lines that get a number in a footer, a body and a header,
# which begin at a line that is Section once, twice and three times.
function Write-Numbered([string[]]$Files, [string]$Layout, [int]$Indent, [string[]]$Styles, [string]$Section,
    [long]$Start, [long]$Step, [long]$Blanks, [switch]$Continued) {
    $number = $Start
    $style = $Styles[1]
    $margin = ' ' * $Indent
    $marks = [string[]]@($Section, ($Section * 2), ($Section * 3))
    $empty = 0
    Use-Operands $Files {
        while ($null -ne ($block = Read-Lines $in)) {
            $marked = $Section.Length -gt 0 -and $block.Contains($Section)
            $split = Split-Block $block
            if (-not $marked -and $style.Length -eq 0 -and $Blanks -eq 1) {
                $lines = foreach ($line in $split) { $Layout -f $number, $line; $number += $Step }
            }
            else {
                $lines = foreach ($line in $split) {
                    if ($marked -and ($part = [Array]::IndexOf($marks, $line)) -ge 0) {
                        $style = $Styles[$part]
                        if (-not $Continued) { $number = $Start }
                        ''
                        continue
                    }
                    if ($style.Length -eq 1) { $counted = $line.Length -gt 0 }
                    elseif ($style.Length -gt 0) { $counted = (ConvertTo-Text $line) -cmatch $style }
                    elseif ($counted = $line.Length -gt 0 -or ++$empty -eq $Blanks) { $empty = 0 }
                    if ($counted) { $Layout -f $number, $line; $number += $Step } else { $margin + $line }
                }
            }
            Write-Out (($lines -join "`n") + "`n")
        }
    }
}
