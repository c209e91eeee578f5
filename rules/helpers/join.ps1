# Format holds pairs of a file's index (-1 for the key) and a field's. Order is as for Compare-Sorted.
function Join-Files([string[]]$Files, [int[]]$Keys, [bool[]]$Unpaired, [switch]$NoPairs, [string]$Separator, [int[]]$Format, [switch]$Auto,
    [string]$Empty, [switch]$Fold, [switch]$Header, [string]$Order, [switch]$Zero) {
    if ($Files[0].Equals('-') -and $Files[1].Equals('-')) { Write-Failure 'both files cannot be standard input'; return }
    $end = if ($Zero) { "`0" } else { "`n" }
    $joiner = if ($Separator.Length -gt 0) { $Separator } else { ' ' }
    $shared = @{ Checking = $Order -eq 'check'; Text = [Text.StringBuilder]::new() }
    Use-AllOperands $Files {
        $sides = foreach ($i in 0, 1) { @{ In = $inputs[$i]; Name = $Files[$i]; Field = $Keys[$i]; Lines = @(); At = 0; Number = 0L; Key = $null } }
        $left, $right = $sides
        foreach ($side in $sides) { Read-JoinLine $side }
        if ($Auto) { $Format = @(-1, 0; foreach ($i in 0, 1) { for ($f = 0; $f -lt $sides[$i].Fields.Length; $f++) { if ($f -ne $Keys[$i]) { $i; $f } } }) }
        if ($Header -and ($null -ne $left.Key -or $null -ne $right.Key)) {
            Add-JoinedLine $left.Fields $right.Fields
            foreach ($side in $sides) { $side.Key = $null; Read-JoinLine $side }
        }
        while ($null -ne $left.Key -and $null -ne $right.Key) {
            $sign = [string]::CompareOrdinal($left.Key, $right.Key)
            if ($sign -eq 0) { Join-EqualLines $left $right; continue }
            Skip-UnpairedLine ([int]($sign -gt 0))
            if ($Order.Length -eq 0) { $shared.Checking = $true }
        }
        foreach ($i in 0, 1) { while ($null -ne $sides[$i].Key) { Skip-UnpairedLine $i } }
        Write-JoinedLines
        if ($left.Disordered -or $right.Disordered) { Write-Failure 'input is not in sorted order' }
    }
}

# Sets the side's Fields and Key from its next line; both are $null at its end.
function Read-JoinLine([hashtable]$Side) {
    if ($Side.At -ge $Side.Lines.Length) {
        Write-JoinedLines
        $Side.At = 0
        if ($null -eq $Side.Lines -or $null -eq ($Side.Lines = Read-LineArray $Side.In $end)) { $Side.Key = $Side.Fields = $null; return }
    }
    $line = $Side.Lines[$Side.At++]
    $Side.Number++
    $trimmed = if ($Separator.Length -gt 0) { $line } else { $line -creplace '[ \t\n]+', ' ' -creplace '\A ' }
    $Side.Fields = $fields = @(if ($trimmed.Length -gt 0) { $trimmed.Split($joiner[0]) })
    $key = [string]$fields[$Side.Field]
    if ($Fold) { $key = Convert-AsciiCase $key }
    if ($shared.Checking -and -not $Side.Disordered -and [string]::CompareOrdinal($Side.Key, $key) -gt 0) {
        Write-JoinedLines
        Write-Failure "$($Side.Name):$($Side.Number): is not sorted: $line"
        if ($Order -eq 'check') { break process }
        $Side.Disordered = $true
    }
    $Side.Key = $key
}

function Skip-UnpairedLine([int]$Index) {
    if ($Unpaired[$Index]) { if ($Index -eq 0) { Add-JoinedLine $left.Fields $null } else { Add-JoinedLine $null $right.Fields } }
    Read-JoinLine $sides[$Index]
}

function Join-EqualLines([hashtable]$Left, [hashtable]$Right) {
    $key = $Left.Key
    $firsts = @(do { , $Left.Fields; Read-JoinLine $Left } while ($key.Equals($Left.Key)))
    $seconds = @(do { , $Right.Fields; Read-JoinLine $Right } while ($key.Equals($Right.Key)))
    if ($NoPairs) { return }
    # Where a key repeats, each side's half of a line is put together once.
    $halves = if ($seconds.Length -gt 1 -and $Format.Length -eq 0) {
        , [string[]]@(foreach ($second in $seconds) { (Format-JoinedLine $null $second).Substring((Format-JoinedLine $null $second -KeyOnly).Length) + $end })
    }
    foreach ($first in $firsts) {
        if ($null -ne $halves) { $start = Format-JoinedLine $first $null; $null = $shared.Text.Append($start + [string]::Join($start, $halves)) }
        else { foreach ($second in $seconds) { Add-JoinedLine $first $second } }
        if ($shared.Text.Length -gt 32KB) { Write-JoinedLines }
    }
}

function Add-JoinedLine([object[]]$First, [object[]]$Second) { $null = $shared.Text.Append((Format-JoinedLine $First $Second) + $end) }

function Format-JoinedLine([object[]]$First, [object[]]$Second, [switch]$KeyOnly) {
    $key = if ($null -ne $First) { $First[$Keys[0]] } else { $Second[$Keys[1]] }
    $fields = if ($Format.Length -gt 0) {
        for ($i = 0; $i -lt $Format.Length; $i += 2) {
            $from = ($First, $Second, $null)[$Format[$i]]
            if ($Format[$i] -lt 0) { [string]$key } elseif ($null -eq $from) { '' } else { [string]$from[$Format[$i + 1]] }
        }
    }
    else {
        [string]$key
        for ($i = 0; $i -lt $First.Length; $i++) { if ($i -ne $Keys[0]) { $First[$i] } }
        for ($i = 0; $i -lt $Second.Length; $i++) { if ($i -ne $Keys[1]) { $Second[$i] } }
    }
    if ($Empty.Length -gt 0) { $fields = foreach ($field in $fields) { if ($field.Length -gt 0) { $field } else { $Empty } } }
    if ($KeyOnly) { @($fields)[0] } else { $fields -join $joiner }
}

function Write-JoinedLines {
    Write-Out $shared.Text.ToString()
    $shared.Text.Length = 0
}
