# Prints names across the line as ls does. $layout is vertical, across or commas; a $width of 0 is no limit.
function Write-Columns([string[]]$cells, [string]$layout, [int]$width) {
    if ($width -lt 0) { $width = if ([string](Get-Exported 'COLUMNS') -cmatch '^[0-9]{1,9}\z') { $Matches[0] } else { 80 } }
    if (-not $width) { Write-Out (($cells -join $(if ($layout -eq 'commas') { ', ' } else { '  ' })) + "`n"); return }
    [int[]]$lengths = foreach ($cell in $cells) { if ($cell -cmatch '[^ -~]') { Get-DisplayWidth (ConvertTo-Text $cell) } else { $cell.Length } }
    if ($layout -eq 'commas') { Write-Commas $cells $lengths $width; return }
    $across = $layout -eq 'across'
    $widths = Get-ColumnWidths $lengths $width $across
    $rows = [int][Math]::Ceiling($cells.Length / $widths.Length)
    $text = for ($row = 0; $row -lt $rows; $row++) {
        $at = $start = 0
        for ($column = 0; $column -lt $widths.Length; $column++) {
            $i = if ($across) { $row * $widths.Length + $column } else { $column * $rows + $row }
            if ($i -ge $cells.Length) { break }
            while ($at -lt $start) { if (($start -shr 3) -gt (($at + 1) -shr 3)) { "`t"; $at += 8 - $at % 8 } else { ' '; $at++ } }
            $cells[$i]
            $at += $lengths[$i]
            $start += $widths[$column]
        }
        "`n"
    }
    Write-Out (-join $text)
}

# Returns the widths, gaps included, of the most columns that fit.
function Get-ColumnWidths([int[]]$lengths, [int]$width, [bool]$across) {
    for ($count = [Math]::Min($lengths.Length, [int][Math]::Ceiling($width / 3)); $count -gt 1; $count--) {
        $rows = [int][Math]::Ceiling($lengths.Length / $count)
        $widths = @(3) * $count
        $total = 3 * $count
        $fits = $true
        for ($i = 0; $fits -and $i -lt $lengths.Length; $i++) {
            $column = if ($across) { $i % $count } else { ($i - $i % $rows) / $rows }
            $needed = $lengths[$i] + $(if ($column -eq $count - 1) { 0 } else { 2 })
            if ($needed -gt $widths[$column]) { $total += $needed - $widths[$column]; $widths[$column] = $needed; $fits = $total -lt $width }
        }
        if ($fits) { return , $widths }
    }
    , @($width)
}

function Write-Commas([string[]]$cells, [int[]]$lengths, [int]$width) {
    $at = 0
    $text = for ($i = 0; $i -lt $cells.Length; $i++) {
        if ($i -and $at + $lengths[$i] + 2 -lt $width) { ', '; $at += 2 } elseif ($i) { ",`n"; $at = 0 }
        $cells[$i]
        $at += $lengths[$i]
    }
    Write-Out ((-join $text) + "`n")
}
