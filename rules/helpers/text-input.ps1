# Opens a file operand, or reports why not. Utilities word a failed open and a failed read
# differently, and the only read that fails in practice is that of a folder.
function Open-Operand([string]$Name, [string]$Unopened, [string]$Unread, [int]$Status = 1) {
    $in = Open-Input $Name
    if ($null -ne $in) { return $in }
    $wording = if ($sh.Reason -eq 'Is a directory') { $Unread } else { $Unopened }
    Write-Failure (Format-OperandFailure $Name $wording) $Status
}

# In the wording, {0} is the name quoted always and {1} the name quoted where a shell needs it.
function Format-OperandFailure([string]$Name, [string]$Wording) {
    if ($Wording.Length -eq 0) { $Wording = '{1}' }
    ($Wording -f (Format-Name $Name), (Format-Name $Name -IfNeeded)) + ': ' + $sh.Reason
}

# Counts one character without a loop.
function Measure-Char([string]$Text, [string]$Char = "`n") {
    $Text.Length - $Text.Replace($Char, '').Length
}

# The lines of a block, without their ends.
function Split-Block([string]$Block, [char]$End = "`n") {
    if ($Block[-1] -ceq $End) { $Block = $Block.Remove($Block.Length - 1) }
    , $Block.Split($End)
}
