# Workers: pooled runspaces, each with a thread and a lane of its own.
# They have no cmdlets, no drives such as function:, and no variables about the process, such as $PID.

# A loose task is a producer or consumer, for which no pipeline waits.
function Start-Worker([object[]]$stages, [int]$first, [string]$Loose) {
    $task = @{ Stages = $stages; First = $first; Loose = $Loose; Done = [Threading.ManualResetEventSlim]::new($false, 0) }
    [Threading.Monitor]::Enter($HostLink.Mail)
    $inbox = if ($HostLink.Idle.Count) { , $HostLink.Idle.Pop() }
    $id = $HostLink.Mail.Count
    if ($null -eq $inbox) { $HostLink.Mail[$id] = [Collections.Queue]::new() }
    [Threading.Monitor]::Exit($HostLink.Mail)
    if ($null -eq $inbox -and $id -gt 256) { Stop-Refused 'more than 256 pipeline stages are running at once' }
    $HostLink.Busy[$task] = $task
    if ($null -eq $inbox) { $inbox = New-Worker $id }
    $inbox.Add($task)
    $task
}

function New-Thread {
    $state = [Management.Automation.Runspaces.InitialSessionState]::Create()
    $state.LanguageMode = [Management.Automation.PSLanguageMode]::FullLanguage
    [powershell]::Create($state)
}

function New-Worker([int]$id) {
    $inbox = [Collections.Concurrent.BlockingCollection[object]]::new()
    $null = (New-Thread).AddScript('. $args[0].Core; Invoke-Worker $args[0] $args[1] $args[2]').AddArgument($HostLink).AddArgument($id).AddArgument($inbox).BeginInvoke()
    , $inbox
}

function Invoke-Worker([hashtable]$shared, [int]$id, $inbox) {
    [Threading.Thread]::CurrentThread.CurrentCulture = [cultureinfo]::InvariantCulture
    $global:IsCoreCLR = $shared.IsCore
    Initialize-Lane $shared $id
    while ($true) {
        $task = $inbox.Take()
        try { Invoke-Task $task } catch { Stop-Failed $_ }
        [Threading.Monitor]::Enter($HostLink.Mail)
        $HostLink.Idle.Push($inbox)
        [Threading.Monitor]::Exit($HostLink.Mail)
        $HostLink.Busy.Remove($task)
        $task.Done.Set()
        $task = $null
    }
}

function Invoke-Task([hashtable]$task) {
    if ($HostLane.Imported -lt $HostLink.Helpers.Count) { Import-Helpers }
    $HostLane.Dirty = $true
    # A script block stays tied to the runspace that made it.
    for ($i = $task.First; $i -lt $task.Stages.Length; $i++) { $task.Stages[$i].Body = New-Block $task.Stages[$i].Body.ToString() }
    Invoke-Stages $task.Stages $task.First $false
    $stage = $task.Stages[0]
    if ($task.Loose -and $null -ne $stage.Program) { $stage.Shell.Status = Wait-Program $stage.Program }
    $HostLane.Code.Clear()
}

function Wait-Worker([hashtable]$task) {
    if (-not $task.Done.IsSet) { Start-Pending }
    $task.Done.Wait()
    $HostLane.Dirty = $true
}

# At the end of a command, consumers finish their input, and may start others. A producer that nobody reads gets a moment.
function Wait-Stragglers([hashtable]$shell) {
    foreach ($stream in @($shell.Fd.Values)) { Close-Stream $stream }
    do {
        [Threading.Monitor]::Enter($HostLink.Busy.SyncRoot)
        $tasks = @($HostLink.Busy.Keys)
        [Threading.Monitor]::Exit($HostLink.Busy.SyncRoot)
        $consumers = @(foreach ($task in $tasks) { if ($task.Loose -eq 'consumer') { $task } })
        foreach ($task in $consumers) { $task.Done.Wait() }
    } while ($consumers.Length)
    foreach ($task in $tasks) { $null = $task.Done.Wait(500) }
}
