# read, mapfile and getopts.

# Returns an expression that splits one line into the given number of fields, as groups.
# Loops match it against a stream's buffer themselves, so it takes the newline, and nothing that needs more care.
function Get-LineSplitter([int]$count, [bool]$raw, $ifs) {
    if ($null -eq $global:LineSplitters -or $global:LineSplitters.Count -gt 100) { $global:LineSplitters = [hashtable]::new() }
    $key = "$count$raw$ifs"
    $splitter = $global:LineSplitters[$key]
    if ($null -ne $splitter) { return $splitter }
    $separators = Get-Separators $ifs.Replace("`n", '')
    $char = if ($raw) { '[^\n\0]' } else { '[^\n\0\\]' }
    $field = "((?>(?:(?!$($separators.Any))$char)*))(?>$($separators.Whole)?)"
    # The last name takes the rest, less one separator where that is a single field.
    $rest = if ($ifs -cmatch '[^ \t\n\u2028]') { "(?:(?<$count>(?>(?:(?!$($separators.Any))$char)*))$($separators.Whole)?|(?<$count>$char*(?<!$($separators.White)))$($separators.White)*)" }
    else { "($char*(?<!$($separators.White))|)$($separators.White)*" }
    $global:LineSplitters[$key] = [regex]::new("\G(?>$($separators.White)*)$($field * ($count - 1))$rest\n")
    $global:LineSplitters[$key]
}

function Get-InputStream([string]$builtin, [string]$descriptor) {
    $in = if ($descriptor -cmatch '^[0-9]{1,9}\z') { $sh.Fd[[int]$descriptor] }
    if ($null -eq $in) { Write-Failure "${builtin}: ${descriptor}: invalid file descriptor: Bad file descriptor"; return $null }
    if ($in.Kind -eq 'folder') { Write-Failure "${builtin}: read error: ${descriptor}: Is a directory"; return $null }
    $in
}

# Reads up to and including a delimiter, or to the end; $null where nothing is left.
function Read-Delimited($in, [string]$delimiter) {
    if ($delimiter -eq "`n") { return Read-Line $in }
    $text = $null
    while ($true) {
        if ($in.At -lt $in.Buffer.Length -and ($at = $in.Buffer.IndexOf($delimiter[0], $in.At)) -ge 0) {
            $text += $in.Buffer.Substring($in.At, $at + 1 - $in.At)
            $in.At = $at + 1
            return $text
        }
        if ($null -eq ($block = Read-Block $in)) { return $text }
        if ($block.IndexOf($delimiter[0]) -ge 0) { Undo-Read $in $block } else { $text += $block }
    }
}

# Reads a record for read. A character that a backslash quotes is moved up by 256, out of IFS's reach.
# Sets the status, and returns the text without its delimiter.
function Read-Record($in, [string]$delimiter, [bool]$raw, [long]$limit, $deadline) {
    $char = if ($raw) { '' } else { '(?>(?:\\\n)*)(?>\\?)' }
    $wanted = "(?s)^(?>$char(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.)){$limit}"
    $text = ''
    $sh.Status = 0
    while ($limit -ne 0) {
        if ($deadline -and -not (Wait-Input $in ($deadline - [DateTime]::UtcNow).TotalSeconds)) { $sh.Status = 142; break }
        $piece = if ($limit -gt 0 -or $deadline) { Read-Block $in } else { Read-Delimited $in $delimiter }
        if ($null -eq $piece) { $sh.Status = 1; break }
        if ($delimiter.Length -and ($at = $piece.IndexOf($delimiter[0])) -ge 0) { Undo-Read $in $piece.Substring($at + 1); $piece = $piece.Substring(0, $at + 1) }
        $text += $piece
        $ended = $delimiter.Length -and $text[-1] -ceq $delimiter[0] -and ($raw -or $text -cnotmatch '(?s)(?<!\\)(?:\\\\)*\\.\z')
        if ($limit -gt 0 -and $text -cmatch $wanted -and -not ($ended -and $Matches[0].Length -eq $text.Length)) {
            Undo-Read $in $text.Substring($Matches[0].Length)
            $text = $Matches[0]
            break
        }
        if ($ended) { $text = $text.Remove($text.Length - 1); break }
    }
    $text = $text.Replace("`0", '')
    if ($raw -or -not $text.Contains('\')) { return $text }
    -join @(foreach ($piece in $text -csplit '(?s)(\\.?)') { if ($piece[0] -ne '\') { $piece } elseif ($piece.Length -eq 2 -and $piece[1] -ne "`n") { [char](256 + $piece[1]) } })
}

# Says whether a read would return at once, after waiting at most some seconds for that.
function Wait-Input($in, [double]$seconds) {
    if ($in.At -lt $in.Buffer.Length -or $in.Kind -eq 'file') { return $true }
    $seconds = [Math]::Max(0.0, $seconds)
    if ($null -ne ($pipe = $in.Pipe)) {
        Start-Pending
        [Threading.Monitor]::Enter($pipe)
        $clock = [Diagnostics.Stopwatch]::StartNew()
        while (-not ($ready = $pipe.Parts.Count -or $pipe.Ended) -and $null -eq $pipe.ReadId -and $clock.Elapsed.TotalSeconds -lt $seconds) {
            $null = [Threading.Monitor]::Wait($pipe, 10)
        }
        [Threading.Monitor]::Exit($pipe)
        if ($null -eq $pipe.ReadId -or $pipe.Parts.Count) { return $ready }
        $seconds = [Math]::Max(0.0, $seconds - $clock.Elapsed.TotalSeconds)
    }
    $id = if ($null -ne $pipe) { $pipe.ReadId } else { $in.Id }
    $null -eq $id -or (Send-Request 'ready' @($id, $seconds))[0] -eq 'true'
}

function Restore-Quoted([string]$text) {
    if ($text -cnotmatch '[^\0-\xff]') { return $text }
    -join @(foreach ($char in $text.ToCharArray()) { [char]([int]$char -band 255) })
}

function Read-Variables([string[]]$Names, [switch]$Raw, [string]$Array, [string]$Delimiter = "`n", [string]$Count, [string]$Exactly,
    [string]$Prompt, [switch]$Silent, [string]$Timeout, [string]$Descriptor = '0') {
    if ($null -eq ($in = Get-InputStream 'read' $Descriptor)) { return }
    if ($Timeout -and $Timeout -cnotmatch '^(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+)\z') { Write-Failure "read: ${Timeout}: invalid timeout specification"; return }
    if ($Timeout -and [double]$Timeout -eq 0) { $sh.Status = [int](-not (Wait-Input $in 0)); return }
    $limit = if ($Exactly) { $Exactly } elseif ($Count) { $Count } else { '-1' }
    if (($Exactly -or $Count) -and $limit -cnotmatch '^[0-9]{1,9}\z') { Write-Failure "read: ${limit}: invalid number"; return }
    $end = if ($Exactly) { '' } else { ($Delimiter + "`0").Substring(0, 1) }
    if ($in.Kind -eq 'terminal') {
        $null = Send-Request 'keys' @($in.Id, [bool]$Silent, ($limit -ne '-1' -or $end -ne "`n"))
        Write-Err $Prompt
    }
    $text = Read-Record $in $end $Raw $limit $(if ($Timeout) { [DateTime]::UtcNow.AddSeconds($Timeout) })
    if ($in.Kind -eq 'terminal') {
        $null = Send-Request 'keys' @($in.Id, $false, $false)
        if ($OnWindows) { $text = $text.TrimEnd([char]13) }
    }
    elseif ($in.Written -and $in.Kind -eq 'file') { Export-Input $in } # the next write starts after the record
    $ifs = if ($Exactly -or -not ($Names.Length -or $Array)) { '' } elseif ($null -eq $v['IFS']) { " `t`n" } else { $v['IFS'] }
    if ($Array) {
        $separators = Get-Separators $ifs
        $fields = [regex]::Matches(($text -creplace "^$($separators.White)+", ''), "(?s)\G(?!\z)((?:(?!$($separators.Any)).)*)$($separators.Whole)?")
        Set-Items 'read' $Array @(foreach ($field in $fields) { Restore-Quoted $field.Groups[1].Value })
        return
    }
    if (-not $Names.Length) { $Names = 'REPLY' }
    $fields = Split-Record $text $Names.Length $Raw $ifs
    for ($i = 0; $i -lt $Names.Length; $i++) { Set-Reference $Names[$i] (Restore-Quoted $fields[$i]) }
}

function Split-Record([string]$text, [int]$count, [bool]$raw, [string]$ifs) {
    if (-not $text.Contains("`n")) {
        $groups = (Get-LineSplitter $count $raw $ifs).Match("$text`n").Groups
        return , @(for ($i = 1; $i -le $count; $i++) { $groups[$i].Value })
    }
    # The splitter ends at a newline, so those inside the record take on another form meanwhile.
    $stand = [string][char]0x2028
    $groups = (Get-LineSplitter $count $raw $ifs.Replace("`n", $stand)).Match($text.Replace("`n", $stand) + "`n").Groups
    , @(for ($i = 1; $i -le $count; $i++) { $groups[$i].Value.Replace($stand, "`n") })
}

function Set-Items([string]$builtin, [string]$name, [object[]]$items, [switch]$Append) {
    if ($name -cnotmatch '^[A-Za-z_][A-Za-z0-9_]*\z') { Write-Failure "${builtin}: ``$name': not a valid identifier" }
    elseif ((Get-Array $name).Keyed) { Write-Failure "${builtin}: ${name}: not an indexed array" }
    else { :line do { Set-Array $name $items -Append:$Append } while (0) }
}

function Read-Array([string]$Name = 'MAPFILE', [switch]$Trim, [string]$Delimiter = "`n", [long]$Count, [long]$Skip, [long]$Origin = -1, [string]$Descriptor = '0') {
    if ($null -eq ($in = Get-InputStream 'mapfile' $Descriptor)) { return }
    $end = ($Delimiter + "`0")[0]
    $text = [Text.StringBuilder]::new()
    if ($Count -gt 0) { for ($n = $Skip + $Count; $n -gt 0 -and $null -ne ($line = Read-Delimited $in $end); $n--) { $null = $text.Append($line) } }
    else { while ($null -ne ($block = Read-Block $in)) { $null = $text.Append($block) } }
    $lines = [Collections.ArrayList]::new($text.ToString().Split($end))
    $last = $lines.Count - 1
    if (-not $Trim -and $end -ne 0) { for ($i = 0; $i -lt $last; $i++) { $lines[$i] += $end } }
    if ($lines[$last].Length -eq 0) { $lines.RemoveAt($last) }
    $lines.RemoveRange(0, [Math]::Min($Skip, $lines.Count))
    $items = @($lines.ToArray() -creplace '(?s)\0.*', '')
    if ($Origin -ge 0 -and $items.Length) { $items[0] = @("$Origin", $items[0]) }
    $sh.Status = 0
    Set-Items 'mapfile' $Name $items -Append:($Origin -ge 0)
}

# select. Returns the chosen item, '' for another answer, or $null at the end of the input.
function Read-Choice([string[]]$items, [bool]$first) {
    for ($menu = $first -or -not $v['REPLY']; $items.Length; $menu = $true) {
        if ($menu) { for ($i = 1; $i -le $items.Length; $i++) { Write-Err "$i) $($items[$i - 1])`n" } }
        Write-Err $(if ($null -ne $v['PS3']) { $v['PS3'] } else { '#? ' })
        Read-Variables
        if ($sh.Status) { Write-Out "`n"; break }
        if (-not $v['REPLY']) { continue }
        $number = ConvertTo-Integer $v['REPLY']
        return $(if ($number -ge 1 -and $number -le $items.Length) { $items[$number - 1] } else { '' })
    }
    $null
}

# $sh.Getopts holds the OPTIND that was left, and the place within that word.
function Read-Option([string]$letters, [string]$name, [string[]]$words) {
    if (-not $words.Length) { $words = $sh.Arguments }
    $index = [Math]::Max(1, [int](ConvertTo-Integer $v['OPTIND']))
    $at = if ($sh.Getopts -and [object]::ReferenceEquals($sh.Getopts[0], $v['OPTIND'])) { $sh.Getopts[1] } else { 1 }
    $word, $letter, $argument = [string]$words[$index - 1], '?', $null
    $quiet = $letters[0] -eq ':'
    $sh.Status = [int]($word -cnotmatch '(?s)^-.' -or $word -eq '--' -or $at -ge $word.Length)
    if ($sh.Status) { $index, $at = [Math]::Min($index + ($word -eq '--'), $words.Length + 1), 1 }
    else {
        $given, $problem = [string]$word[$at++], $null
        $rest = $word.Substring($at)
        $takes = $given -ne ':' -and $letters.Contains("${given}:")
        if ($takes -or -not $rest.Length) { $index, $at = ($index + 1), 1 }
        if ($given -eq ':' -or -not $letters.Contains($given)) { $problem = 'illegal option' }
        elseif (-not $takes) { $letter = $given }
        elseif ($rest.Length) { $letter, $argument = $given, $rest }
        elseif ($index -le $words.Length) { $letter, $argument = $given, $words[$index++ - 1] }
        else { $problem = 'option requires an argument'; if ($quiet) { $letter = ':' } }
        if ($problem -and $quiet) { $argument = $given } elseif ($problem -and $v['OPTERR'] -ne '0') { Write-Err "$($sh.Script): $problem -- $given`n" }
    }
    $v['OPTIND'] = [string]::new("$index".ToCharArray())
    $sh.Getopts = $v['OPTIND'], $at
    if ($null -eq $argument) { Clear-Name 'OPTARG' } else { Set-Reference 'OPTARG' $argument }
    Set-Reference $name $letter
}
