# echo -e, for text that is known only now.
function Write-Escaped([string]$text, [string]$end) {
    if ($text.Contains('\')) {
        $text, $stop = Invoke-Service 'escape.ExpandEcho' @($text)
        if ($stop) { $end = '' }
    }
    Write-Out ($text + $end)
}
