package powershell

import "strings"

// Cmdlet is a command of PowerShell's that also answers to the name of a POSIX tool.
type Cmdlet struct {
	Name string
	// Writes says that it deletes or writes the files that its arguments name.
	Writes bool
	// DesktopOnly says that only Windows PowerShell 5.1 has the alias.
	DesktopOnly bool
	// parameters are separated by blanks. One that takes a value ends in "=".
	parameters string
}

const (
	commonParameters = "Verbose Debug ErrorAction= WarningAction= InformationAction= ProgressAction= ErrorVariable= " +
		"WarningVariable= InformationVariable= OutVariable= OutBuffer= PipelineVariable= vb db ea= wa= infa= ev= wv= iv= ov= ob= pv="
	pathParameters   = "Path= LiteralPath= PSPath= LP= "
	itemParameters   = pathParameters + "Filter= Include= Exclude= Force "
	changeParameters = "WhatIf Confirm wi cf "
	webParameters    = "UseBasicParsing Uri= WebSession= SessionVariable= Credential= UseDefaultCredentials CertificateThumbprint= " +
		"Certificate= UserAgent= DisableKeepAlive TimeoutSec= Headers= MaximumRedirection= Method= Proxy= ProxyCredential= " +
		"ProxyUseDefaultCredentials Body= ContentType= TransferEncoding= InFile= OutFile= PassThru"
)

var lookAlikes = [...]struct {
	names string
	Cmdlet
}{
	{"cat type", Cmdlet{Name: "Get-Content", parameters: itemParameters +
		"ReadCount= TotalCount= Tail= Credential= Delimiter= Wait Raw Encoding= AsByteStream First= Head= Last= Stream="}},
	{"cd", Cmdlet{Name: "Set-Location", parameters: pathParameters + "PassThru StackName="}},
	{"cp", Cmdlet{Name: "Copy-Item", Writes: true, parameters: itemParameters + changeParameters +
		"Destination= Container Recurse PassThru Credential= FromSession= ToSession="}},
	{"curl wget", Cmdlet{Name: "Invoke-WebRequest", DesktopOnly: true, parameters: webParameters}},
	{"date", Cmdlet{Name: "Get-Date", parameters: "Date= UnixTimeSeconds= Year= Month= Day= Hour= Minute= Second= Millisecond= " +
		"DisplayHint= UFormat= Format= AsUTC"}},
	{"diff", Cmdlet{Name: "Compare-Object", parameters: "ReferenceObject= DifferenceObject= SyncWindow= Property= " +
		"ExcludeDifferent IncludeEqual PassThru Culture= CaseSensitive"}},
	{"echo", Cmdlet{Name: "Write-Output", parameters: "InputObject= NoEnumerate"}},
	{"kill", Cmdlet{Name: "Stop-Process", parameters: changeParameters + "Name= Id= InputObject= PassThru Force ProcessName="}},
	{"ls dir", Cmdlet{Name: "Get-ChildItem", parameters: itemParameters +
		"Recurse Depth= Name Attributes= FollowSymlink Directory File Hidden ReadOnly System s r ad af ah h ar as"}},
	{"mkdir", Cmdlet{Name: "New-Item", Writes: true, parameters: changeParameters + "Path= Name= Value= Force Credential="}},
	{"mv", Cmdlet{Name: "Move-Item", Writes: true, parameters: itemParameters + changeParameters + "Destination= PassThru Credential="}},
	{"popd", Cmdlet{Name: "Pop-Location", parameters: "PassThru StackName="}},
	{"ps", Cmdlet{Name: "Get-Process", parameters: "Name= Id= InputObject= IncludeUserName Module FileVersionInfo ProcessName= PID="}},
	{"pushd", Cmdlet{Name: "Push-Location", parameters: pathParameters + "PassThru StackName="}},
	{"pwd", Cmdlet{Name: "Get-Location", parameters: "PSProvider= PSDrive= Stack StackName="}},
	{"rm rmdir", Cmdlet{Name: "Remove-Item", Writes: true, parameters: itemParameters + changeParameters + "Recurse Credential= Stream="}},
	{"set", Cmdlet{Name: "Set-Variable", parameters: changeParameters +
		"Name= Value= Include= Exclude= Description= Option= Force Visibility= PassThru Scope="}},
	{"sleep", Cmdlet{Name: "Start-Sleep", parameters: "Seconds= Milliseconds= Duration= ms="}},
	{"sort", Cmdlet{Name: "Sort-Object", parameters: "Stable Descending Unique Top= Bottom= InputObject= Property= Culture= CaseSensitive"}},
	{"tee", Cmdlet{Name: "Tee-Object", Writes: true, parameters: pathParameters + "InputObject= FilePath= Append Encoding= Variable="}},
	{"clear", Cmdlet{Name: "Clear-Host"}},
}

// LookAlike returns the cmdlet that PowerShell on Windows runs for a POSIX tool's name, or nil.
func LookAlike(name string) *Cmdlet {
	if len(name) > len("pushd") {
		return nil
	}
	for i := range lookAlikes {
		if names := lookAlikes[i].names; lists(names, name) {
			return &lookAlikes[i].Cmdlet
		}
	}
	return nil
}

// lists reports whether the word, in any case, is among words that single blanks separate.
func lists(words, word string) bool {
	for words != "" {
		var first string
		if first, words, _ = strings.Cut(words, " "); len(first) == len(word) && strings.EqualFold(first, word) {
			return true
		}
	}
	return false
}

// Binding is the parameter that an argument such as -Rec names.
type Binding struct {
	Name       string
	TakesValue bool
}

// Bind finds the one parameter that the argument names or abbreviates.
// As in PowerShell, the cmdlet's own parameters come before the common ones.
func (c *Cmdlet) Bind(argument string) (Binding, bool) {
	given, _, _ := strings.Cut(strings.TrimLeft(argument, "-\u2013\u2014\u2015"), ":")
	var found [2][]Binding
	for group, parameters := range [...]string{c.parameters, commonParameters} {
		for parameter := range strings.FieldsSeq(parameters) {
			name, takesValue := strings.CutSuffix(parameter, "=")
			switch {
			case len(name) < len(given) || !strings.EqualFold(name[:len(given)], given):
			case len(name) == len(given):
				return Binding{name, takesValue}, true
			default:
				found[group] = append(found[group], Binding{name, takesValue})
			}
		}
	}
	for _, candidates := range found {
		if len(candidates) > 0 {
			return candidates[0], len(candidates) == 1
		}
	}
	return Binding{}, false
}

// Rejected returns the first argument that is written as an option and that the cmdlet does not take, or nil.
func (c *Cmdlet) Rejected(args []Word) *Word {
	for i := range args {
		arg := &args[i]
		switch {
		case arg.Kind == Parameter:
			binding, ok := c.Bind(arg.Text)
			lacksValue := binding.TakesValue && !strings.Contains(arg.Text, ":") && (i+1 == len(args) || args[i+1].Kind == Parameter)
			if !ok || lacksValue {
				return arg
			}
		case arg.Kind != Bare || !strings.HasPrefix(arg.Text, "-") || arg.Text == "-":
		case arg.Text == "--":
			return nil
		case i == 0 || args[i-1].Kind != Parameter: // --force, or -9 where it is no parameter's value
			return arg
		}
	}
	return nil
}
