# Arithmetic on text that is known only now, and the operators where PowerShell's differ from C's.

function Invoke-Arithmetic([string]$expression) {
    if ($expression -cmatch '^\s*(?:0|-?[1-9][0-9]{0,17})?\s*\z') { return [long]('0' + $expression.Trim()).Replace('0-', '-') }
    if (++$arithmeticDepth -gt 200) { Stop-Line "${expression}: expression recursion level exceeded" }
    if ($expression -cmatch '^[A-Za-z_][A-Za-z0-9_]*\z') { return Invoke-Arithmetic (Get-Value $expression) }
    if ($expression -cmatch '^\s*10#([0-9]{1,18})\s*\z') { return [long]$Matches[1] }
    # With its numbers left out, one translation serves every turn of a loop.
    $pieces = $expression -csplit '(?<![\w#@])(0|[1-9][0-9]{0,17})(?![\w#@])'
    $operands = @(for ($i = 1; $i -lt $pieces.Length; $i += 2) { $pieces[$i]; $pieces[$i] = "`0" })
    & (Get-Translation 'arithmetic' (-join $pieces))
}

function Invoke-Expanded([string]$expression) { & (Request-Code @('arithmetic', $expression)) }

# Translates text whose translation depends on nothing else, once.
function Get-Translation([string]$kind, [string]$text) {
    if ($null -eq $global:Translations -or $global:Translations.Count -gt 500) { $global:Translations = [hashtable]::new() }
    $code = $global:Translations["$kind $text"]
    if ($null -eq $code) { $code = $global:Translations["$kind $text"] = Request-Code @($kind, $text) }
    $code
}

function Get-Arithmetic([long]$a, [string]$operator, [long]$b) {
    if ($b -eq 0 -and ($operator -eq '/' -or $operator -eq '%')) { Stop-Line "$a $operator ${b}: division by 0 (error token is `"0`")" }
    if ($b -lt 0 -and $operator -eq '**') { Stop-Line "$a ** ${b}: exponent less than 0" }
    $result = switch ($operator) { '+' { $a + $b } '-' { $a - $b } '*' { $a * $b } '/' { ($a - $a % $b) / $b } '%' { $a % $b } }
    if ($result -is [long]) { return $result }
    $x, $y, $range = [bigint]$a, [bigint]$b, [bigint]::Pow(2, 64)
    $exact = switch ($operator) { '+' { $x + $y } '-' { $x - $y } '*' { $x * $y } '/' { [bigint]::Divide($x, $y) } '**' { [bigint]::ModPow($x, $y, $range) } }
    $low = [uint64][bigint]::Remainder([bigint]::Remainder($exact, $range) + $range, $range)
    [BitConverter]::ToInt64([BitConverter]::GetBytes($low), 0)
}

function Invoke-Let([string[]]$expressions) {
    if (-not $expressions.Length) { Write-Failure 'let: expression expected'; return }
    :line do {
        foreach ($expression in $expressions) { $last = Invoke-Arithmetic $expression }
        $sh.Status = [int]($last -eq 0)
    } while (0)
}
