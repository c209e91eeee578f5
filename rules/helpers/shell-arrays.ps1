# Arrays. Each is a table with Items, the shell that may change them (Owner), and whether its keys are text (Keyed).
# A variable that is no array reads as one with at most element 0.

function New-Array([bool]$keyed, $from) {
    if ($keyed) {
        $items = [Collections.Specialized.OrderedDictionary]::new()
        if ($null -ne $from) { foreach ($entry in $from.GetEnumerator()) { $items.Add($entry.Key, $entry.Value) } }
    }
    elseif ($null -ne $from) { $items = [Collections.Generic.SortedList[long, string]]::new($from) }
    else { $items = [Collections.Generic.SortedList[long, string]]::new() }
    @{ Items = $items; Keyed = $keyed; Owner = $sh.Owner }
}

function Get-Array([string]$name) {
    $array = $sh.Arrays[$name]
    if ($null -ne $array) { return $array }
    if ($sh.References[$name]) {
        $target, $key = Resolve-Reference $name
        if ($null -eq $key -or $key -eq '@' -or $key -eq '*') { return Get-Array $target }
        Stop-Refused "${name}: a name reference to an element cannot be used as an array"
    }
    $flags = [string]$sh.Attributes[$name]
    $array = New-Array $flags.Contains('A')
    $values = if ($flags.Equals('!')) { Get-ComputedItems $name } else { Find-Value $name }
    $index = 0L
    foreach ($value in $values) { if ($array.Keyed) { $array.Items['0'] = $value } else { $array.Items[$index++] = $value } }
    $array
}

# Returns the array that a variable is or becomes, ready to be changed.
function Edit-Array([string]$name) {
    $flags = [string]$sh.Attributes[$name]
    if ($flags.Contains('r')) { Stop-Line "${name}: readonly variable" }
    $array = $sh.Arrays[$name]
    if ($null -ne $array) {
        if ($array.Owner -ne $sh.Owner) { $array = $sh.Arrays[$name] = New-Array $array.Keyed $array.Items }
        return $array
    }
    $array = $sh.Arrays[$name] = Get-Array $name
    if (-not $array.Keyed -and -not $flags.Contains('a')) { $sh.Attributes[$name] = $flags.Replace('!', '').Replace('n', '') + 'a' }
    $sh.Exports.Remove($name)
    $array
}

function Get-Referent([string]$name) {
    if (-not $sh.References[$name]) { return $name }
    $name, $key = Resolve-Reference $name
    if ($null -ne $key) { Stop-Line "``$name[$key]': not a valid identifier" }
    $name
}

function Get-End([hashtable]$array) {
    $count = $array.Items.get_Count()
    if ($count) { $array.Items.get_Keys()[$count - 1] + 1 } else { 0L }
}

# Returns the key of Items that a subscript means. A negative one is out of range.
function Get-Index([hashtable]$array, [string]$subscript) {
    if ($array.Keyed) { return $subscript }
    if ($subscript -cmatch '^(?:0|[1-9][0-9]{0,17})\z') { return [long]::Parse($subscript) }
    $index = $null
    :line do { $index = Invoke-Arithmetic $subscript } while (0)
    # A bad subscript ends a whole command line, but only one line of a file.
    if ($null -eq $index) { if ($sh.FromFile) { break line } else { Stop-Shell 1 } }
    if ($index -lt 0) { $index + (Get-End $array) } else { $index }
}

function Resolve-Key([string]$name, [string]$subscript) {
    if ((Get-Array $name).Keyed) { $subscript } else { [string](Invoke-Arithmetic $subscript) }
}

function Get-Element([string]$name, [string]$subscript, [switch]$Optional) {
    $array = $sh.Arrays[$name]
    if ($null -eq $array) { $array = Get-Array $name }
    if (-not $array.Keyed -and ($subscript -eq '@' -or $subscript -eq '*')) { return (Get-Items $name) -join ' ' }
    $index = if ($array.Keyed) { $subscript } else { Get-Index $array $subscript }
    if (($array.Keyed -and $subscript.Length -eq 0) -or (-not $array.Keyed -and $index -lt 0)) { Write-Err "pips: ${name}: bad array subscript`n" }
    $value = $array.Items[$index]
    if ($null -ne $value -or $Optional) { $value } else { Get-Unset "$name[$subscript]" }
}

function Set-Element([string]$name, [string]$subscript, [string]$value, [switch]$Append) {
    if ($sh.References[$name]) { $name = Get-Referent $name }
    $array = Edit-Array $name
    # A subscript's arithmetic may itself assign to the array.
    if ($array.Keyed) { $index = $subscript } else { $index = Get-Index $array $subscript; $array = $sh.Arrays[$name] }
    if (($array.Keyed -and $subscript.Length -eq 0) -or (-not $array.Keyed -and $index -lt 0)) { Stop-Line "$name[$subscript]: bad array subscript" }
    $flags = $sh.Attributes[$name]
    if ($Append -or $flags.Length -gt 1) { $value = Convert-Assigned $flags $array.Items[$index] $value $Append }
    $array.Items[$index] = $value
    if ('0'.Equals([string]$index)) { $v[$name] = $value }
}

# An item is a string, or a subscript with its string.
function Set-Array([string]$name, [object[]]$items, [switch]$Append) {
    if ($sh.References[$name]) { $name = Get-Referent $name }
    $array = Edit-Array $name
    if (-not $Append) { $array.Items.Clear(); $v.Remove($name) }
    if ($array.Keyed) { Add-Keyed $name $items; return }
    $list, $next, $flags = $array.Items, (Get-End $array), $sh.Attributes[$name]
    foreach ($item in $items) {
        if ($item -isnot [string]) {
            $next, $item = (Get-Index $array $item[0]), $item[1]
            if ($next -lt 0) { Stop-Line "${name}: bad array subscript" }
        }
        if ($flags.Length -gt 1) { $item = Convert-Assigned $flags '' $item $false }
        $list[$next++] = $item
    }
    if ($list.ContainsKey(0L)) { $v[$name] = $list[0L] }
}

function Add-Keyed([string]$name, [object[]]$items) {
    for ($i = 0; $i -lt $items.Length; $i++) {
        if ($items[0] -is [string]) { Set-Element $name $items[$i] $items[++$i] }
        elseif ($items[$i] -is [string]) { Write-Failure "${name}: $($items[$i]): must use subscript when assigning associative array" }
        else { Set-Element $name $items[$i][0] $items[$i][1] }
    }
}

function Remove-Element([string]$name, [string]$subscript) {
    $name = Get-Referent $name
    if ($null -eq $sh.Arrays[$name]) {
        if ($null -eq $v[$name]) { return }
        if ($subscript -eq '@' -or $subscript -eq '*' -or (Invoke-Arithmetic $subscript)) { Stop-Line "unset: ${name}: not an array variable" }
        Clear-Name $name
        return
    }
    $array = Edit-Array $name
    if (-not $array.Keyed -and ($subscript -eq '@' -or $subscript -eq '*')) { Set-Array $name @(); return }
    $index = Get-Index $array $subscript
    if (-not $array.Keyed -and $index -lt 0) { Stop-Line "unset: [$subscript]: bad array subscript" }
    $null = $array.Items.Remove($index)
    if ('0'.Equals([string]$index)) { $v.Remove($name) }
}

function Get-Keys([string]$name) {
    $array = Get-Array $name
    $keys = [string[]]@($array.Items.get_Keys())
    if ($array.Keyed -and $keys.Length -gt 1) { $keys = Invoke-Service 'builtin.HashOrder' $keys }
    , $keys
}

function Get-Items([string]$name) {
    $array = Get-Array $name
    if ($array.Keyed) { return , [string[]]@(foreach ($key in (Get-Keys $name)) { $array.Items[$key] }) }
    $values = [string[]]::new($array.Items.get_Count())
    $array.Items.get_Values().CopyTo($values, 0)
    , $values
}

function Measure-Array([string]$name) {
    if ($null -eq $sh.Arrays[$name] -and -not $sh.Attributes[$name] -and $null -eq $v[$name]) { $null = Get-Unset $name }
    [string](Get-Array $name).Items.get_Count()
}

# ${name[@]:offset:length}, where the name "@" is the arguments. The offset is an index, not a count.
function Get-Slice([string]$name, [long]$offset, [long]$length = [long]::MaxValue) {
    if ($name -eq '@') { $values = @($sh.Script) + $sh.Arguments; $end = $values.Length }
    else {
        $array, $values = (Get-Array $name), (Get-Items $name)
        if ($null -eq $sh.Arrays[(Get-Referent $name)] -and $null -ne $v[$name]) { return , @(Get-Substring $v[$name] $offset $length) }
        $end = if ($array.Keyed) { $values.Length } else { Get-End $array }
        if ($array.Keyed -and $offset -gt 0) { $offset-- }
    }
    if ($offset -lt 0) { $offset += $end }
    if ($offset -lt 0 -or $offset -ge $end) { return , @() }
    if ($length -lt 0) { Stop-Line "${length}: substring expression < 0" }
    if ($end -ne $values.Length) { $offset = @(@($array.Items.get_Keys()) -lt $offset).Length }
    $part = [string[]]::new([Math]::Min($length, $values.Length - $offset))
    [Array]::Copy($values, $offset, $part, 0, $part.Length)
    , $part
}
