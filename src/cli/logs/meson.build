cli_libraries += cc.find_library('csv', has_headers: 'csv.h')
cli_sources += files(
  'cells.c',
  'layout.c',
  'lines.c',
  'numbers.c',
  'reader.c',
  'rows.c',
  'runs.c',
  'timing.c',
)
