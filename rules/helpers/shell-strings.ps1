# The operators of ${...}, and patterns. They count characters, so they work on text and give bytes again.

function Get-Pattern([string]$use, [string]$pattern, [string]$flags) {
    if ($null -eq $global:Patterns -or $global:Patterns.Count -gt 500) { $global:Patterns = [hashtable]::new() }
    $key = "$use $flags $pattern"
    $regex = $global:Patterns[$key]
    if ($null -eq $regex) { $regex = $global:Patterns[$key] = [regex]::new(@(Invoke-Service 'pattern.Dynamic' @($use, $flags, $pattern))[0]) }
    $regex
}

function Get-PatternFlags([bool]$extended) {
    $flags = if ($extended -or $sh.Options['extglob']) { 'x' } else { '' }
    if ($sh.Options['nocasematch']) { $flags + 'i' } else { $flags }
}

# Keeps quoted text from having a meaning in a pattern (p), a regular expression (r) or a replacement (&).
function Protect-Text([string]$text, [string]$use) {
    $text -creplace $(if ($use -eq 'p') { '^[#%]|[\\*?[\]()|!^+@-]' } elseif ($use -eq 'r') { '[\\.*?+[\](){}|^$]' } else { '[\\&]' }), '\$0'
}

function Test-Pattern([string]$subject, [string]$pattern, [bool]$extended) {
    (Get-Pattern '==' $pattern (Get-PatternFlags $extended)).IsMatch((ConvertTo-Text $subject))
}

function Remove-Match([string]$value, [string]$operator, [string]$pattern) {
    ConvertTo-Bytes (Get-Pattern $operator $pattern (Get-PatternFlags).Replace('i', '')).Replace((ConvertTo-Text $value), '${kept}', 1)
}

function Edit-Match([string]$value, [string]$pattern, [string]$replacement, [bool]$all) {
    $use = '/'
    if (-not $all -and $pattern -cmatch '^[#%]') { $use, $pattern = "/$($pattern[0])", $pattern.Substring(1) }
    elseif ($pattern.Length -eq 0) { return $value }
    if ($value.Length -and $use -eq '/') { $use = '//' }
    $template = (ConvertTo-Text $replacement).Replace('$', '$$')
    if ($template -cmatch '[\\&]') { $template = $template -creplace '(?<=^(?:[^\\]|\\[\s\S])*)&', '$${0}' -creplace '\\([\\&])', '$1' }
    ConvertTo-Bytes (Get-Pattern $use $pattern (Get-PatternFlags)).Replace((ConvertTo-Text $value), $template, $(if ($all) { -1 } else { 1 }))
}

# Returns $null for a malformed expression.
function Test-Regex([string]$subject, [string]$expression) {
    $key = "=~ $($sh.Options['nocasematch']) $expression"
    if ($null -eq $global:Patterns) { $global:Patterns = [hashtable]::new() }
    if ($null -eq ($known = $global:Patterns[$key])) {
        $source, $groups = Invoke-Service 'regex.Dynamic' @('extended', $(if ($sh.Options['nocasematch']) { 'ei' } else { 'e' }), $expression)
        if ($groups -is [array]) { return $null }
        $known = $global:Patterns[$key] = @([regex]::new($source), [int]$groups)
    }
    $found = $known[0].Match((ConvertTo-Text $subject))
    Set-Array 'BASH_REMATCH' @(if ($found.Success) { foreach ($group in 0..$known[1]) { ConvertTo-Bytes $found.Groups[$group].Value } })
    $found.Success
}

# In the C locale a character is a byte.
function Split-Characters([string]$value) {
    $locale = @(@($v['LC_ALL'], $v['LC_CTYPE'], $v['LANG']) -cmatch '.')[0]
    $character = if ($locale -ceq 'C' -or $locale -ceq 'POSIX') { '(?s).' } else { '(?s)[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.' }
    , [string[]]@(foreach ($found in [regex]::Matches($value, $character)) { $found.Value })
}

function Measure-Value([string]$value) { [string](Split-Characters $value).Length }

function Get-Substring([string]$value, [long]$offset, [long]$length = [long]::MaxValue) {
    $characters = if ($Utf8.GetByteCount($value) -ne $value.Length) { Split-Characters $value }
    $size = if ($null -eq $characters) { $value.Length } else { $characters.Length }
    if ($offset -lt 0) { $offset += $size }
    if ($offset -lt 0 -or $offset -gt $size) { return '' }
    $count = if ($length -lt 0) { $size + $length - $offset } else { [Math]::Min($length, $size - $offset) }
    if ($count -lt 0) { Stop-Line "${length}: substring expression < 0" }
    if ($null -eq $characters) { $value.Substring($offset, $count) } else { [string]::Join('', $characters, [int]$offset, [int]$count) }
}

# The operator is ^, ^^, "," or ",,".
function Convert-Case([string]$value, [string]$operator, [string]$pattern) {
    $pieces = if ($operator.Length -eq 2 -and -not $pattern) { @($value) } else { Split-Characters $value }
    $pieces = @($pieces)
    for ($i = 0; $i -lt $pieces.Length -and ($i -eq 0 -or $operator.Length -eq 2); $i++) {
        if ($pattern -and -not (Get-Pattern '==' $pattern (Get-PatternFlags).Replace('i', '')).IsMatch((ConvertTo-Text $pieces[$i]))) { continue }
        $text = ConvertTo-Text $pieces[$i]
        $pieces[$i] = ConvertTo-Bytes $(if ($operator[0] -eq '^') { $text.ToUpperInvariant() } else { $text.ToLowerInvariant() })
    }
    -join $pieces
}

# ${name@X}
function Convert-Value($value, [string]$operator) {
    if ($null -eq $value) { return '' }
    switch -CaseSensitive ($operator) {
        'Q' { @(Invoke-Service 'escape.SingleQuoteAll' @($value))[0] }
        'E' { @(Invoke-Service 'escape.ExpandDollar' @($value))[0].Split([char]0)[0] }
        'P' {
            if ($value -cmatch '\\[^n]') { Stop-Refused '${name@P}: the escapes of a prompt are not supported' }
            & (Request-Code @('document', $value.Replace('\n', "`n")))
        }
        'U' { Convert-Case $value '^^' }
        'u' { Convert-Case $value '^' }
        'L' { Convert-Case $value ',,' }
    }
}

# ${!name...}, given name's value and all that follows the name. A nameref gives its target's name.
function Expand-Indirect([string]$name, $target, [string]$rest, [string]$use, [switch]$Quoted) {
    if ($sh.References[$name]) {
        $target, $key = Resolve-Reference $name
        if ($null -ne $key) { $target += "[$key]" }
        if ($rest -ne '}') { Stop-Refused "`${!$name$rest is not supported for a name reference" }
        if ($use -eq 'f') { return , @('q', $target) } else { return $target }
    }
    if ($target -is [array]) { $target = if ($target.Length) { $target -join ' ' } }
    if ($null -eq $target -and ($name -cmatch '^[0-9@*]' -or $null -ne $sh.Attributes[$name])) { $target = '9999999' }
    if ($null -eq $target) { Stop-Line "${name}: invalid indirect expansion" }
    if ($target -cnotmatch '(?s)^(?:[A-Za-z_][A-Za-z0-9_]*(?:\[.+\])?|[0-9]+|[-@*#?$!])\z') { Stop-Line "${target}: invalid variable name" }
    $word = if ($Quoted) { "`"`${$target$rest`"" } else { "`${$target$rest" }
    & (Request-Code @('expansion', $use, $word))
}
