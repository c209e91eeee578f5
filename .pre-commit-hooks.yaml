- id: pips-lint
  name: pips lint
  description: Find bash wherever PowerShell will have to run it.
  entry: pips lint
  language: golang
  require_serial: true
  types_or: [powershell, shell, markdown, mdx, yaml, json]
  exclude_types: [zsh, csh, tcsh, ksh, fish]
  files: >-
    (?ix)(
      \.(psm?1|sh|bash|md|markdown|mdx)
      | (^|/)(package\.json | [^./]+ | (workflows/[^/]+|action|[^/]*azure-pipelines[^/]*)\.ya?ml)
    )$
