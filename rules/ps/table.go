package ps

// Table builds a hashtable literal. Flag, Text and List leave out a value that is false or empty.
type Table struct{ entries []Code }

// Set adds an entry. The key is a plain name that the program chose.
func (t *Table) Set(key string, value Code) { t.entries = append(t.entries, Code(key)+" = "+value) }

// Flag adds $true.
func (t *Table) Flag(key string, set bool) {
	if set {
		t.Set(key, Bool(true))
	}
}

// Text adds a byte string.
func (t *Table) Text(key, value string) {
	if value != "" {
		t.Set(key, Bytes(value))
	}
}

// List adds an array of byte strings.
func (t *Table) List(key string, values []string) {
	if len(values) > 0 {
		t.Set(key, ByteWords(Literals(values)))
	}
}

// Code returns the literal, which is safe as an argument.
func (t *Table) Code() Code { return "@{ " + Join(t.entries, "; ") + " }" }
