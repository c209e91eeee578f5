# Returns the regex for a pattern that runtime/regex wrote. Compiling takes milliseconds, and pays only on large inputs.
function Get-Regex([string]$source, [switch]$Compiled) {
    if ($null -eq $global:RegexCache -or $global:RegexCache.Count -gt 500) { $global:RegexCache = [hashtable]::new() }
    $regex = $global:RegexCache[$source]
    if ($null -eq $regex -or ($Compiled -and $regex.Options -eq 512)) {
        # 512 is CultureInvariant, and 8 is Compiled.
        $regex = $global:RegexCache[$source] = [regex]::new($source, $(if ($Compiled) { 520 } else { 512 }))
    }
    $regex
}
