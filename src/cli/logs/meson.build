cli_sources += files(
  'batch.c',
  'cells.c',
  'layout.c',
  'lines.c',
  'log.c',
  'numbers.c',
  'rows.c',
  'runs.c',
)
