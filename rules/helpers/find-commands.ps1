# -exec, -execdir, -ok and -okdir.

# Returns the folder that -execdir runs in, and the name that it passes.
function Get-NearbyName([string]$name) {
    $last = Get-LastPart $name
    $shown = if ($last -eq '/') { '/' } elseif ($name[-1] -eq [char]'/') { "./$last/" } else { "./$last" }
    (Get-RealPath (Resolve-Operand (Get-FolderPart $name)) 'any'), $shown
}

function Invoke-Found([string[]]$words, [string]$path, [switch]$Nearby, [switch]$Ask) {
    Write-Found
    $folder, $name = $sh.Cwd, (ConvertTo-Bytes $path)
    if ($Ask) {
        $utility, $sh.Name = $sh.Name, ''
        $agreed = Read-Consent "< $($words[0]) ... $name > ?"
        $sh.Name = $utility
        if (-not $agreed) { return $false }
    }
    if ($Nearby) { $folder, $name = Get-NearbyName $name }
    $words = foreach ($word in $words) { $word.Replace('{}', $name) }
    (Invoke-Child $words $folder -NoInput:$Ask) -eq 0
}

function New-FindBatch([string[]]$words, [switch]$Nearby) {
    $batch = @{ Words = $words; Nearby = $Nearby; Names = [Collections.Generic.List[string]]::new(); Folder = $sh.Cwd; Run = 'Invoke-FindBatch' }
    $batch.Room = $batch.Left = (Get-CommandLimit) - ($words -join ' ').Length - 1
    $find.Batches += $batch
    $batch
}

function Add-Found([hashtable]$batch, [string]$path) {
    $folder, $name = $batch.Folder, $path
    if ($path -cmatch '[^\x00-\x7f]') { $name = ConvertTo-Bytes $path }
    if ($batch.Nearby) { $folder, $name = Get-NearbyName $name }
    if ($name.Length -ge $batch.Left -or -not $folder.Equals($batch.Folder)) { Invoke-FindBatch $batch }
    $batch.Folder = $folder
    $batch.Left -= $name.Length + 1
    $batch.Names.Add($name)
    $true
}

function Invoke-FindBatch([hashtable]$batch) {
    if (-not $batch.Names.Count) { return }
    Write-Found
    if ((Invoke-Child ($batch.Words + $batch.Names.ToArray()) $batch.Folder) -ne 0) { $sh.Status = 1 }
    $batch.Names.Clear()
    $batch.Left = $batch.Room
}
