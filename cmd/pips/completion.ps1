# Tab completion for pips. Where pips has nothing to offer, PowerShell offers file names.
Register-ArgumentCompleter -Native -CommandName pips, pips.exe -ScriptBlock {
    param([string]$Typing, [Management.Automation.Language.CommandAst]$Command, [int]$Cursor)
    $typed = @(foreach ($element in $Command.CommandElements | Select-Object -Skip 1) {
            if ($element.Extent.EndOffset -lt $Cursor) { $element.Extent.Text }
        }) + $Typing
    # Windows PowerShell would let a double quote split a word.
    $words = @(foreach ($word in $typed) { ':' + $word.Replace('"', '') })
    foreach ($word in & $Command.GetCommandName() complete $words 2>$null) {
        [Management.Automation.CompletionResult]::new($word, $word, 'ParameterValue', $word)
    }
}
