cli_sources += files(
  'digest.c',
  'notes.c',
  'report.c',
  'request.c',
  'table.c',
  'view_html.c',
  'view_json.c',
  'view_text.c',
)

# The page's style and scripts, as C strings.
page_parts = configuration_data()
foreach name, file : {'CSS': 'page.css', 'CHART_JS': 'chart.js', 'JS': 'page.js'}
  text = import('fs').read(file).replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
  page_parts.set('REPORT_PAGE_' + name, '"' + text.replace('\n', '\\n') + '"')
endforeach
configure_file(output: 'report_page.h', configuration: page_parts)
