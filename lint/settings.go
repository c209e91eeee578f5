package lint

import (
	"cmp"
	"os"

	"pips/lint/check"
	"pips/lint/source"
	"pips/runtime/config"
)

// Configure returns the options that the settings give, and what they exclude.
func Configure(settings config.Lint) (Options, source.Patterns, error) {
	target, err := check.ParseTarget(settings.Target)
	o := Options{target, settings.Select, settings.Ignore}
	here, _ := os.Getwd()
	return o, source.Patterns{}.With(cmp.Or(settings.Folder, here), settings.Exclude), cmp.Or(err, o.Validate())
}
