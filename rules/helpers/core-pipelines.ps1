# Subshells and pipelines. The stages of a pipeline run one after another on this thread. Those that
# have not started are pending, and move to a worker as soon as the running stage has to wait.
# Tables: $subshell $shell $runningStage $stage $stageRun $run

function Invoke-Subshell([scriptblock]$subshellBody) {
    $subshell = New-Stage $subshellBody
    Invoke-Stage $subshell -Awaited
    $sh.Status = $subshell.Shell.Status
    if ($HostLink.Signalled) { Receive-Interrupt }
}

# The stage takes over the caller's use of $in and $out, its standard input and output.
function New-Stage([scriptblock]$body, $in, $out) {
    $shell = Copy-Shell
    $shell.Name = ''
    $descriptors = $shell.Fd
    if ($null -ne $in) { $descriptors.Remove(0) }
    if ($null -ne $out) { $descriptors.Remove(1) }
    foreach ($stream in $descriptors.Values) { if ($null -ne $stream.Uses) { Use-Stream $stream } }
    if ($null -ne $in) { $descriptors[0] = $in }
    if ($null -ne $out) { $descriptors[1] = $out }
    @{ Shell = $shell; Body = $body; Program = $null }
}

function Invoke-Stage([hashtable]$runningStage, [switch]$Awaited) {
    $outerStage = $HostLane.Stage
    $HostLane.Stage = if (-not $Awaited) { $runningStage }
    if ($HostLink.Signalled) { $runningStage.Body = Get-InterruptedBody $runningStage.Body }
    :process do { $null = Invoke-InShell $runningStage.Shell $runningStage.Body } while ($false)
    $HostLane.Stage = $outerStage
    $sh = $runningStage.Shell
    foreach ($stream in @($sh.Fd.Values)) { if ($null -ne $stream.Uses) { Close-Stream $stream } }
}

function Invoke-Pipeline([scriptblock[]]$stageBodies, [switch]$Eager) {
    $allStages = [object[]]::new($stageBodies.Length)
    $reader = $null
    for ($i = 0; $i -lt $stageBodies.Length; $i++) {
        $next, $writer = if ($i -lt $stageBodies.Length - 1) { New-Pipe 128KB }
        if ($null -eq $writer -and $sh.Options['lastpipe']) { $allStages[$i] = Invoke-LastStage $allStages[0..($i - 1)] $stageBodies[$i] $reader; break }
        $allStages[$i] = New-Stage $stageBodies[$i] $reader $writer
        $reader = $next
    }
    if ($null -ne $allStages[-1].Body) { Invoke-Stages $allStages 0 $Eager }
    $statuses = [int[]]::new($allStages.Length)
    for ($i = 0; $i -lt $allStages.Length; $i++) {
        $stage = $allStages[$i]
        $statuses[$i] = if ($null -ne $stage.Program) { Wait-Program $stage.Program } else { $stage.Shell.Status }
    }
    if ($HostLink.Signalled) { Receive-Interrupt }
    , $statuses
}

# Under lastpipe, the last stage is this shell itself.
function Invoke-LastStage([object[]]$earlierStages, [scriptblock]$lastBody, $lastInput) {
    $sh.Owner = [object]::new()
    $earlierTask = Start-Worker $earlierStages 0
    $stageAround, $inputAround, $HostLane.Stage = $HostLane.Stage, $sh.Fd[0], $null
    $sh.Fd[0] = $lastInput
    try { $null = & $lastBody }
    finally { $HostLane.Stage = $stageAround; Set-Descriptor 0 $inputAround }
    Wait-Worker $earlierTask
    @{ Shell = @{ Status = $sh.Status } }
}

function Invoke-Stages([object[]]$stageList, [int]$firstStage, [bool]$startsAll) {
    $stageRun = @{ Stages = $stageList; Next = $firstStage; Task = $null; Began = [Environment]::TickCount }
    $null = $HostLane.Pending.Add($stageRun)
    while ($stageRun.Next -lt $stageList.Length) {
        $nextStage = $stageList[$stageRun.Next++]
        if ($stageRun.Next -eq $stageList.Length) { $HostLane.Pending.Remove($stageRun) }
        if ($startsAll) { Start-Pending }
        Invoke-Stage $nextStage
    }
    if ($null -ne $stageRun.Task) { Wait-Worker $stageRun.Task }
}

# The milliseconds, at least 1, for which pending stages may still be kept waiting.
function Get-Patience {
    $allowed = if ($HostLink.Idle.Count) { 20 } else { 150 }
    [Math]::Max(1, $allowed - (([long][Environment]::TickCount - $HostLane.Pending[0].Began) -band 0x7FFFFFFF))
}

function Start-Pending {
    foreach ($run in $HostLane.Pending) {
        $run.Task = Start-Worker $run.Stages $run.Next
        $run.Next = $run.Stages.Length
    }
    $HostLane.Pending.Clear()
}

function Start-Producer([scriptblock]$body) {
    $reader, $writer = New-Pipe 128KB
    $reader.Task = Start-Worker @(New-Stage $body $null $writer) 0 -Loose 'producer'
    $reader
}

function Start-Consumer([scriptblock]$body) {
    $reader, $writer = New-Pipe 128KB
    $writer.Task = Start-Worker @(New-Stage $body $reader $null) 0 -Loose 'consumer'
    $writer
}

# Returns the status of the producer or consumer behind a stream, which must have been closed.
function Wait-Stream($stream) {
    Wait-Worker $stream.Task
    $stream.Task.Stages[0].Shell.Status
}
