package translate

func powerShellProgram(text string, _ Options) (*Program, error) {
	return &Program{Script: text, PowerShell: true}, nil
}
