- id: pips-lint
  name: pips lint
  description: Find bash wherever PowerShell will have to run it.
  entry: pips lint
  language: golang
  require_serial: true
  files: >-
    (?ix)(
      \.(psm?1|sh|bash|md|markdown|mdx)
      | (^|/)(package\.json | (workflows/[^/]+|action|[^/]*azure-pipelines[^/]*)\.ya?ml)
    )$
