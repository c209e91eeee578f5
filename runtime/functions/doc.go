// Package functions binds the rules to the Go functions that they name.
package functions
