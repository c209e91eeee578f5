# Order is 'check' or 'ignore'. Left empty, order is checked once a line has found no partner.
function Compare-Sorted([string[]]$Files, [switch]$NoFirst, [switch]$NoSecond, [switch]$NoCommon, [string]$Order, [string]$Delimiter, [switch]$Total, [switch]$Zero) {
    $end = if ($Zero) { "`0" } else { "`n" }
    if ($Delimiter.Length -eq 0) { $Delimiter = "`0" }
    $shown = (-not $NoFirst), (-not $NoSecond), (-not $NoCommon)
    $margins = '', ($Delimiter * $shown[0]), ($Delimiter * ([int]$shown[0] + $shown[1]))
    $counts = [long[]]::new(3)
    $checking = $Order -eq 'check'
    $disordered = $false, $false
    $movers = @(0), @(1), @(0, 1)
    $text = [Text.StringBuilder]::new()
    Use-AllOperands $Files {
        $lines = @(), @()
        $next = 0, 0
        $current = $null, $null
        $previous = $null, $null
        $column = 2
        while ($true) {
            foreach ($side in $movers[$column]) {
                if ($next[$side] -ge $lines[$side].Length) {
                    Write-Out $text.ToString()
                    $text.Length = 0
                    $lines[$side] = Read-LineArray $inputs[$side] $end
                    $next[$side] = 0
                }
                $before = $current[$side]
                # At the end of a file, its last two lines are checked again, in case they came too early for it.
                if ($null -eq $lines[$side]) { $after = $before; $before = $previous[$side]; $current[$side] = $null }
                else { $after = $current[$side] = $lines[$side][$next[$side]++]; $previous[$side] = $before }
                if (-not $checking -or $disordered[$side] -or [string]::CompareOrdinal($before, $after) -le 0) { continue }
                Write-Out $text.ToString()
                $text.Length = 0
                Write-Failure "file $($side + 1) is not in sorted order"
                if ($Order -eq 'check') { break process }
                $disordered[$side] = $true
            }
            $first, $second = $current
            if ($null -eq $first) { if ($null -eq $second) { break }; $column = 1 }
            elseif ($null -eq $second -or ($sign = [string]::CompareOrdinal($first, $second)) -lt 0) { $column = 0 }
            else { $column = if ($sign -gt 0) { 1 } else { 2 } }
            if ($column -lt 2 -and $Order.Length -eq 0) { $checking = $true }
            $counts[$column]++
            if ($shown[$column]) { $text = $text.Append($margins[$column] + $current[$column % 2] + $end) }
        }
        Write-Out $text.ToString()
        if ($Total) { Write-Out (($counts -join $Delimiter) + $Delimiter + 'total' + $end) }
        if ($disordered -contains $true) { Write-Failure 'input is not in sorted order' }
    }
}
