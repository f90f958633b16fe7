cli_sources += files(
  'notes.c',
  'report.c',
  'request.c',
  'summaries.c',
  'table.c',
  'view_html.c',
  'view_json.c',
  'view_text.c',
)
