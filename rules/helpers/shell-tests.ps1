# The parts of test and [[ ]] that are no single expression.

# Returns test's integer, or $null after its complaint.
function Get-TestInteger([string]$builtin, [string]$text) {
    $number = ConvertTo-Integer $text
    if ($null -eq $number) { Write-Failure "${builtin}: ${text}: integer expression expected" 2 }
    $number
}

# -v
function Test-Value([string]$reference) {
    if ($reference -cmatch '^[0-9]{1,9}\z') { return [int]$reference -le $sh.Arguments.Length }
    $name, $key = Split-Reference $reference
    if (-not $name) { return $false }
    if ($null -eq $key) { return $null -ne (Find-Value $name) }
    $array = Get-Array $name
    if (-not $array.Keyed -and ($key -eq '@' -or $key -eq '*')) { return $array.Items.get_Count() -gt 0 }
    $null -ne (Get-Element $name $key -Optional)
}
